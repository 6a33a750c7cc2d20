//! How an export's options are declared.

use super::Feature;

/// Where an option is of use.
#[derive(Clone, Copy)]
pub struct Use {
    /// A format that lacks any of these passes over the key, and warns of the flag.
    pub needs: &'static [Feature],
    /// The error in place of that warning, where the file would mislead without the option.
    /// `{format}` stands for the format.
    pub refusal: Option<&'static str>,
    /// A `[[row]]` or a `[[panel]]` may have the key too.
    pub is_per_board: bool,
}

pub const ANY_FORMAT: Use = needs(&[]);

pub const fn needs(features: &'static [Feature]) -> Use {
    Use {
        needs: features,
        refusal: None,
        is_per_board: false,
    }
}

impl Use {
    pub const fn or_else(self, refusal: &'static str) -> Self {
        Self {
            refusal: Some(refusal),
            ..self
        }
    }

    pub const fn per_board(self) -> Self {
        Self {
            is_per_board: true,
            ..self
        }
    }
}

/// An option that has been given.
#[derive(Clone)]
pub struct Flag {
    /// It has no dashes in front, and so is the key's name too.
    pub name: String,
    pub usage: Use,
}

impl Flag {
    /// Names it after its `field`.
    pub fn new(field: &str, usage: Use) -> Self {
        let name = field.trim_start_matches("r#").replace('_', "-");
        Self { name, usage }
    }
}

/// Short forms for `#[arg]`.
pub trait Kinds {
    /// It takes no value, and gives `Some(true)`.
    fn switch(self) -> Self;
    fn text(self) -> Self;
}

impl Kinds for clap::Arg {
    fn switch(self) -> Self {
        self.num_args(0).default_missing_value("true")
    }

    fn text(self) -> Self {
        self.value_name("TEXT").allow_hyphen_values(true)
    }
}

/// Makes `ExportOptions`, and the methods that would otherwise each list its fields.
/// Whatever is `None` there is left to the format.
macro_rules! declare_options {
    ($($(#[$attribute:meta])* $field:ident: $kind:ty = $usage:expr;)*) => {
        #[derive(Debug, Clone, Default, clap::Args, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct ExportOptions {
            $($(#[$attribute])* pub $field: Option<$kind>,)*
        }

        impl ExportOptions {
            /// The option that has this `name`, whether or not it is given.
            pub fn find(name: &str) -> Option<Flag> {
                [$(Flag::new(stringify!($field), $usage),)*].into_iter().find(|flag| flag.name == name)
            }

            pub fn given(&self) -> Vec<Flag> {
                let all = [$((self.$field.is_some(), stringify!($field), $usage),)*];
                let given = all.into_iter().filter(|&(is_given, ..)| is_given);
                given.map(|(_, field, usage)| Flag::new(field, usage)).collect()
            }

            fn filled_from(self, other: Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)* }
            }

            fn filtered(&self, keeps: impl Fn(Use) -> bool) -> Self {
                Self { $($field: self.$field.clone().filter(|_| keeps($usage)),)* }
            }
        }
    };
}

pub(super) use declare_options;
