use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};

use super::greys;

#[test]
fn every_kind_of_netpbm_is_read() {
    let files: [&[u8]; 7] = [
        b"P1\n# A comment.\n2 1\n10\n",
        b"P2 2 1 15 0 15\n",
        b"P3 2 1 1 0 0 0 1 1 1\n",
        b"P4 2 1\n\x80",
        b"P5 2 1 255\n\x00\xff",
        b"P5 2 1 65535\n\x00\x00\xff\xff",
        b"P6 2 1 15\n\x00\x00\x00\x0f\x0f\x0f",
    ];
    for file in files {
        assert_eq!(greys::read(file).unwrap().values(), [0, 255], "{file:?}");
        for kept in 3..file.len() - 2 {
            let message = greys::read(&file[..kept]).unwrap_err().to_string();
            assert!(message.contains("the picture is damaged"), "{message}");
        }
    }
}

#[test]
fn a_png_of_any_depth_is_laid_over_white() {
    let [black, clear, white] = [[0, 0, 0, 255], [0; 4], [255; 4]];
    let colors = RgbaImage::from_raw(3, 1, [black, clear, white].concat()).unwrap();
    let colors = DynamicImage::from(colors);
    for kind in [
        colors.to_luma_alpha8().into(),
        colors.to_rgba16().into(),
        colors,
    ] {
        let mut file = Cursor::new(Vec::new());
        kind.write_to(&mut file, ImageFormat::Png).unwrap();
        assert_eq!(greys::read(file.get_ref()).unwrap().values(), [0, 255, 255]);
    }
}
