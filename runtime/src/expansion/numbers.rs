//! Refuses a method of a number whose type is still open, if a number type has its own of that name.
//!
//! rustc finds no inherent method of an `{integer}`, and so takes a trait's. Once the type is known it
//! takes the inherent one. So two typings of one call could differ, though every type in them agrees.
//!
//! Each trait here has the stable inherent methods of one type, as of Rust 1.97, with their receivers.
//! On that type the inherent ones hide them. On an open type they are found, and do not compile.

#[diagnostic::on_unimplemented(
    message = "#[explicit_fsm] cannot call this method on a number whose type is not known yet",
    label = "give the number a type, as in `1_u32`"
)]
pub trait TypeOfNumberIsKnown {}

macro_rules! inherent {
    ($($(#[$cfg:meta])? $Trait:ident for $T:ty { $($Receiver:ty: $($name:ident)*;)* })*) => {
        $(
            $(#[$cfg])?
            #[allow(clippy::wrong_self_convention)]
            pub trait $Trait: Sized {
                $($(fn $name(self: $Receiver) where Self: TypeOfNumberIsKnown {})*)*
            }

            $(#[$cfg])?
            impl $Trait for $T {}
        )*

        pub mod all {
            $($(#[$cfg])? pub use super::$Trait as _;)*
        }
    };
}

inherent! {
    IntegerNeedsType for u128 { Self:
        abs_diff bit_width borrowing_sub carrying_add carrying_mul carrying_mul_add cast_signed checked_add
        checked_add_signed checked_div checked_div_euclid checked_ilog checked_ilog10 checked_ilog2 checked_mul
        checked_neg checked_next_multiple_of checked_next_power_of_two checked_pow checked_rem
        checked_rem_euclid checked_shl checked_shr checked_signed_diff checked_sub checked_sub_signed count_ones
        count_zeros div_ceil div_euclid highest_one ilog ilog10 ilog2 is_multiple_of is_power_of_two
        isolate_highest_one isolate_lowest_one isqrt leading_ones leading_zeros lowest_one midpoint
        next_multiple_of next_power_of_two overflowing_add overflowing_add_signed overflowing_div
        overflowing_div_euclid overflowing_mul overflowing_neg overflowing_pow overflowing_rem
        overflowing_rem_euclid overflowing_shl overflowing_shr overflowing_sub overflowing_sub_signed pow
        rem_euclid reverse_bits rotate_left rotate_right saturating_add saturating_add_signed saturating_div
        saturating_mul saturating_pow saturating_sub saturating_sub_signed strict_add strict_add_signed
        strict_div strict_div_euclid strict_mul strict_neg strict_pow strict_rem strict_rem_euclid strict_shl
        strict_shr strict_sub strict_sub_signed swap_bytes to_be to_be_bytes to_le to_le_bytes to_ne_bytes
        trailing_ones trailing_zeros unbounded_shl unbounded_shr unchecked_add unchecked_mul unchecked_shl
        unchecked_shr unchecked_sub wrapping_add wrapping_add_signed wrapping_div wrapping_div_euclid
        wrapping_mul wrapping_neg wrapping_pow wrapping_rem wrapping_rem_euclid wrapping_shl wrapping_shr
        wrapping_sub wrapping_sub_signed;
    }
    SignedIntegerNeedsType for i128 { Self:
        abs cast_unsigned checked_abs checked_add_unsigned checked_isqrt checked_sub_unsigned is_negative
        is_positive overflowing_abs overflowing_add_unsigned overflowing_sub_unsigned saturating_abs
        saturating_add_unsigned saturating_neg saturating_sub_unsigned signum strict_abs strict_add_unsigned
        strict_sub_unsigned unchecked_neg unsigned_abs wrapping_abs wrapping_add_unsigned wrapping_sub_unsigned;
    }
    ByteNeedsType for u8 { Self: escape_ascii; &mut Self: make_ascii_lowercase make_ascii_uppercase; &Self:
        eq_ignore_ascii_case is_ascii is_ascii_alphabetic is_ascii_alphanumeric is_ascii_control is_ascii_digit
        is_ascii_graphic is_ascii_hexdigit is_ascii_lowercase is_ascii_punctuation is_ascii_uppercase
        is_ascii_whitespace to_ascii_lowercase to_ascii_uppercase;
    }
    FloatNeedsType for f32 { &Self: total_cmp; Self:
        abs clamp classify copysign is_finite is_infinite is_nan is_normal is_sign_negative is_sign_positive
        is_subnormal max midpoint min next_down next_up recip signum to_be_bytes to_bits to_degrees
        to_int_unchecked to_le_bytes to_ne_bytes to_radians;
    }
    #[cfg(feature = "std")]
    StdFloatNeedsType for f32 { Self:
        abs_sub acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh div_euclid exp exp2 exp_m1 floor fract
        hypot ln ln_1p log log10 log2 mul_add powf powi rem_euclid round round_ties_even sin sin_cos sinh sqrt
        tan tanh trunc;
    }
}
