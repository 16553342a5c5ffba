//! Values that report what happens to them, shared by the tests.
