//! Making `lifereel.scr` out of `lifereel.exe`, for a build from source.
//!
//! A screensaver is an ordinary program that Windows opens no console for, which one field of its
//! header decides. Changing that field in a copy leaves a single program to build.

use crate::core::base::{Result, fail};

/// The file's first header says here where the PE header is.
const PLACE_OF_HEADER: usize = 0x3c;
const SIGNATURE: &[u8] = b"PE\0\0";
/// These are measured from the signature, and are the same for 32 and 64 bits.
const CHECKSUM: usize = 88;
const SUBSYSTEM: usize = 92;
const WINDOWS_GUI: u16 = 2;

pub fn without_console(mut program: Vec<u8>) -> Result<Vec<u8>> {
    let Some(header) = header(&mut program) else {
        fail!("this is not a Windows program; install lifereel again");
    };
    // Zero means that there is no checksum, which only drivers and system libraries need.
    header[CHECKSUM..SUBSYSTEM].fill(0);
    header[SUBSYSTEM..].copy_from_slice(&WINDOWS_GUI.to_le_bytes());
    Ok(program)
}

/// The PE header, as far as the end of the subsystem.
fn header(program: &mut [u8]) -> Option<&mut [u8]> {
    let start = u32::from_le_bytes(*program.get(PLACE_OF_HEADER..)?.first_chunk()?);
    let rest = program.get_mut(start as usize..)?;
    let header = rest.get_mut(..SUBSYSTEM + size_of::<u16>())?;
    header.starts_with(SIGNATURE).then_some(header)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_cut_short_or_is_no_program_is_refused() {
        let mut program = vec![0; 64];
        program[PLACE_OF_HEADER] = 64;
        program.extend(SIGNATURE);
        program.resize(64 + SUBSYSTEM + 2, 0);
        assert!(without_console(program.clone()).is_ok());
        for length in 0..program.len() {
            assert!(without_console(program[..length].to_vec()).is_err());
        }
        assert!(without_console(vec![0; 500]).is_err());
        assert!(without_console(vec![0xff; 500]).is_err());
    }
}
