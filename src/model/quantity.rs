//! Kubernetes resource quantities.

/// The value of `10Gi`, `500m` or `1e3`. Exact enough to compare requests with capacities.
pub fn amount(quantity: &str) -> Option<f64> {
    if let Ok(plain) = quantity.parse::<f64>() {
        return plain.is_finite().then_some(plain);
    }
    let (number, suffix) = quantity.split_at(quantity.find(|c: char| c.is_ascii_alphabetic())?);
    let position = |suffixes: [&str; 6]| suffixes.iter().zip(1..).find(|(known, _)| **known == suffix).map(|(_, n)| n);
    let scale = match (position(["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]), position(["k", "M", "G", "T", "P", "E"])) {
        (Some(power), _) => 1024_f64.powi(power),
        (_, Some(power)) => 1000_f64.powi(power),
        _ if suffix == "m" => 0.001,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_notation() {
        let amounts = ["1Ki", "1.5k", "500m", "1e3", "2", "1Gb", "", "inf"].map(amount);
        assert_eq!(amounts, [Some(1024.0), Some(1500.0), Some(0.5), Some(1000.0), Some(2.0), None, None, None]);
    }
}
