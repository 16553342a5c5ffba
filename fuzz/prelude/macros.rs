//! Macros that the lowering does not know.

use support::record;

/// With [`leave`], marks in the log where a macro that may make temporaries is running.
pub fn enter() {
    record("enter macro");
}

pub fn leave<T>((): (), value: T) -> T {
    record("leave macro");
    value
}

#[macro_export]
macro_rules! pass {
    ($value:expr) => {
        $crate::leave($crate::enter(), $crate::eval("pass", $value))
    };
}

#[macro_export]
macro_rules! peek {
    ($value:expr) => {
        $value.touch()
    };
}

#[macro_export]
macro_rules! spend {
    ($value:expr) => {
        $crate::leave($crate::enter(), $value.consume())
    };
}

#[macro_export]
macro_rules! twice {
    ($value:expr) => {
        $crate::leave($crate::enter(), $value + $value)
    };
}

#[macro_export]
macro_rules! hand_over {
    ($value:expr) => {
        $crate::Noisy::close($value)
    };
}

#[macro_export]
macro_rules! ensure {
    ($condition:expr, $error:expr) => {
        if !$condition {
            return Err($error);
        }
    };
}

#[macro_export]
macro_rules! when {
    ($condition:expr, $then:block) => {
        if $condition {
            $then
        }
    };
}

#[macro_export]
macro_rules! return_if {
    ($condition:expr, $($value:expr)?) => {
        if $condition {
            return $($value)?;
        }
    };
}

#[macro_export]
macro_rules! or_return {
    ($value:expr) => {
        $crate::attempt($value)?
    };
}

#[macro_export]
macro_rules! break_if {
    ($condition:expr $(, $label:lifetime)?) => {
        if $condition {
            break $($label)?;
        }
    };
}

#[macro_export]
macro_rules! continue_if {
    ($condition:expr) => {
        if $condition {
            continue;
        }
    };
}

#[macro_export]
macro_rules! in_closure {
    ($value:expr) => {
        $crate::call(|| $value)
    };
}

#[macro_export]
macro_rules! in_move_closure {
    ($value:expr) => {
        $crate::call(move || $value)
    };
}

#[macro_export]
macro_rules! in_async_block {
    ($value:expr) => {
        async { $value }
    };
}

#[macro_export]
macro_rules! lazy_format {
    ($($input:tt)*) => {
        std::fmt::from_fn(move |f| write!(f, $($input)*))
    };
}

/// Has the name of a macro of `tracing`, but keeps its arguments.
#[macro_export]
macro_rules! event {
    ($($input:tt)*) => {
        $crate::post(move || $crate::record(format_args!($($input)*)))
    };
}

/// Has the name of a macro of `log`, but keeps its arguments.
#[macro_export]
macro_rules! info {
    ($($input:tt)*) => {
        $crate::event!($($input)*)
    };
}

#[macro_export]
macro_rules! touch_named {
    ($name:ident) => {
        $name.touch()
    };
}

#[macro_export]
macro_rules! grow_named {
    ($name:ident) => {
        $crate::poke(&mut $name, 1)
    };
}

#[macro_export]
macro_rules! spend_named {
    ($name:ident) => {
        $name.consume()
    };
}

#[macro_export]
macro_rules! name_or_expression {
    ($name:ident) => {
        $name.touch()
    };
    ($value:expr) => {
        $value.touch() + 100
    };
}
