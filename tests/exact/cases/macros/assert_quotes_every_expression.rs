// `assert!` quotes each kind of expression with rustc's spacing and line breaks.
use explicit_fsm::explicit_fsm;
use std::collections::HashMap;
use support::*;

#[derive(Default, PartialEq)]
struct Measurement {
    distance_from_the_origin: u32,
    number_of_samples_taken: u32,
}

macro_rules! same {
    ($($any:tt)*) => { true };
}

async fn no() -> bool {
    false
}

#[rustfmt::skip]
#[allow(unused_parens, unused_braces, unused_unsafe)]
#[explicit_fsm]
async fn check(which: u32, a: u32, a_rather_long_name_for_a_value: u32) -> Option<()> {
    let the_list_of_all_known_values = [1u32, 2, 3];
    let number_of_samples_taken = 2;
    match which {
        0 => assert!(no( ).await&&a+1==- 2i32 as u32*( a<<1 ),),
        1 => assert!(no().await && "é {a}\n" . len()>r#"x  "y""#.len() && b'a'!=0x_1F && 1.5e3>2.),
        2 => assert!(no().await && Some(a)? == *&mut [a;2][..][0..=1][0] && (a,)==(1 ,) && ()==()),
        3 => assert!(no().await && <u32 as Default>::default()==Vec::<(u8,&'static str,)>::new().len() as u32),
        4 => assert!(no().await && matches!(Some(a),Some(1|2) | None if a>1) && vec![1 , 2].is_empty()),
        5 => assert!(no().await && the_list_of_all_known_values.iter().map(|value| value + a_rather_long_name_for_a_value).filter(move |&value: &u32| value > a).any(|_| true)),
        6 => assert!(no().await && Measurement{distance_from_the_origin:a_rather_long_name_for_a_value,number_of_samples_taken} == Measurement{number_of_samples_taken,..Default::default()}),
        7 => assert!(no().await && [a_rather_long_name_for_a_value, a_rather_long_name_for_a_value, a_rather_long_name_for_a_value, a].contains(&a)),
        8 => assert!(no().await && matches!(Measurement::default(), Measurement { distance_from_the_origin: 1..=9, number_of_samples_taken: 0 | 1 | 2 } if a_rather_long_name_for_a_value > 2)),
        9 => assert!(no().await && u32::max(u32::min(u32::max(u32::min(u32::max(a_rather_long_name_for_a_value, a_rather_long_name_for_a_value + 1), a_rather_long_name_for_a_value * 2), a), a), a_rather_long_name_for_a_value) > 1),
        10 => assert!(no().await && if a>1 {a==2} else if let Some(b)=Some(a) {b==1} else {false}),
        11 => assert!(no().await && match Some(a) {|Some(1|2)=>true, Some(b @ 3..=9) if b>a_rather_long_name_for_a_value=>{b==4} None=>return None, _=>false}),
        12 => assert!(no().await && the_list_of_all_known_values.iter().enumerate().all(|(index,value)| {let sum:u32=index as u32+value+a_rather_long_name_for_a_value; event(sum); sum>a})),
        13 => assert!(no().await && unsafe{a>1} && {a>2} && (|| ->bool{true})() && async move{a>1}.await),
        14 => assert!(no().await && HashMap::<Option<Result<Measurement, std::num::ParseIntError>>, Box<dyn Fn(u8) -> [u8; 2]>>::new().is_empty()),
        15 => assert!(no().await && same!{a+b  ; {c} { d }} && same![] && same!(a_rather_long_name_for_a_value => { a_rather_long_name_for_a_value, a_rather_long_name_for_a_value, a_rather_long_name_for_a_value })),
        16 => assert!(no().await && (&raw const a as *const u8).is_null() && (a, (a, a)).1.0 > size_of::<std::array::IntoIter<u8, { 1 + 1 }>>() as u32),
        17 => assert!(no().await && "ééééééééééééééééééééééééééééé".len() > "a string that is far too long to fit on any line, however it may be broken up".len()),
        18 => assert!(no().await && [Measurement::default()].iter().any(|&Measurement{number_of_samples_taken:ref n,..}| *n>1)),
        _ => debug_assert!(no().await || a_rather_long_name_for_a_value + a_rather_long_name_for_a_value * a_rather_long_name_for_a_value == a || !(a_rather_long_name_for_a_value > 0 && a > 0)),
    }
    Some(())
}

macro_rules! with_fragment {
    ($sum:expr) => {
        #[explicit_fsm]
        async fn fragment() {
            assert!(no().await && $sum * 2 == $sum);
        }
    };
}

with_fragment!(1 + 2);

fn main() {
    for which in 0..20 {
        drive(|| check(which, 1, 2));
    }
    drive(fragment);
}
