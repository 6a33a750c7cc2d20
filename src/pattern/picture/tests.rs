//! Holding both readers to the `image` crate.

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageFormat, Pixel, RgbaImage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

fn dark_pixels(greys: &Raster<Grey>) -> Vec<bool> {
    greys.values().iter().map(|&grey| grey < MID_GREY).collect()
}

fn as_the_image_crate_reads(bytes: &[u8]) -> Vec<bool> {
    let image = image::load_from_memory(bytes).unwrap();
    let states = image.pixels().map(|(_, _, pixel)| {
        let [grey, opacity] = pixel.to_luma_alpha().0.map(u32::from);
        (255 - grey) * opacity >= u32::from(MID_GREY) * 255
    });
    states.collect()
}

/// A file of this `kind`, whose samples are taken in turn from the `noise`.
fn netpbm_file(kind: u8, size: Size, white: u16, noise: &[u16]) -> Vec<u8> {
    let mut file = format!("P{kind}\n# A comment.\n{} {}\n", size.width, size.height).into_bytes();
    if kind % 3 != 1 {
        file.extend(format!("{white}\n").bytes());
    }
    for &noise in noise.iter().cycle().take(3 * size.area()) {
        let sample = (u32::from(noise) % (u32::from(white) + 1)) as u16;
        match kind {
            1 => file.extend((noise % 2).to_string().bytes()),
            2 | 3 => file.extend(format!("{sample} ").bytes()),
            4 => file.push(noise as u8),
            _ => file.extend(&sample.to_be_bytes()[usize::from(white <= 255)..]),
        }
    }
    file
}

proptest! {
    #[test]
    fn every_kind_of_netpbm_is_read(
        kind in 1..=6u8,
        (width, height) in (1..20usize, 1..5usize),
        white in select(&[1, 15, 255, 65535][..]),
        noise in vec(any::<u16>(), 61),
    ) {
        let file = netpbm_file(kind, Size::new(width, height), white, &noise);
        let board = netpbm::read(&file).unwrap();
        prop_assert_eq!(board.size(), Size::new(width, height));
        prop_assert_eq!(dark_pixels(&board), as_the_image_crate_reads(&file));
    }

    #[test]
    fn every_kind_of_png_is_read(kind in 0..6usize, noise in vec(any::<u8>(), 7 * 3 * 4)) {
        let colors = DynamicImage::from(RgbaImage::from_raw(7, 3, noise).unwrap());
        let kinds: [DynamicImage; 6] = [
            colors.to_luma8().into(),
            colors.to_luma_alpha8().into(),
            colors.to_rgb8().into(),
            colors.to_rgba8().into(),
            colors.to_luma16().into(),
            colors.to_rgba16().into(),
        ];
        let mut file = Cursor::new(Vec::new());
        kinds[kind].write_to(&mut file, ImageFormat::Png).unwrap();
        let board = png::read(file.get_ref()).unwrap();
        prop_assert_eq!(dark_pixels(&board), as_the_image_crate_reads(file.get_ref()));
    }

    #[test]
    fn a_netpbm_file_that_stops_early_is_refused(kind in 1..=6u8, kept in 0..24usize) {
        let file = netpbm_file(kind, Size::new(30, 4), 255, &[7]);
        let message = netpbm::read(&file[..kept]).unwrap_err().to_string();
        prop_assert!(message.contains("the picture is damaged"), "{message}");
    }
}
