use super::runs::Run;
pub fn compress(runs: &[Run]) -> Vec<u8> {
    let px: Vec<u8> = runs.iter().flat_map(|r| std::iter::repeat_n(r.index, r.len as usize)).collect();
    let mut f = gif::Frame { width: 1, height: 1, buffer: px.into(), ..Default::default() };
    f.make_lzw_pre_encoded();
    f.buffer.into()
}
