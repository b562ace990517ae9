//! A fuzz target.
#![cfg_attr(fuzzing, no_main)]
heibai_fuzz::target!(heibai_fuzz::ngf);
