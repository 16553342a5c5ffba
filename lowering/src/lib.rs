pub mod model;
pub mod stages {
    use proc_macro2::TokenStream;
    pub fn attribute(_: TokenStream, item: TokenStream) -> TokenStream {
        item
    }
    pub fn configured(_: TokenStream, item: TokenStream) -> TokenStream {
        item
    }
    pub fn body(item: TokenStream) -> TokenStream {
        item
    }
}
