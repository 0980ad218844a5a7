//! The one kind of matrix that a fit needs: the weighted graph of the pairs that have met, plus a constant diagonal.

pub struct Laplacian {
    /// For each bot, its opponents with higher numbers, and the weight of each pair.
    rows: Vec<Vec<(u32, f64)>>,
    pull: f64,
    pub diagonal: Vec<f64>,
}

impl Laplacian {
    pub fn new(bots: usize, pull: f64, pairs: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let (mut rows, mut diagonal) = (vec![Vec::new(); bots], vec![pull; bots]);
        for (first, second, weight) in pairs {
            rows[first].push((second as u32, weight));
            diagonal[first] += weight;
            diagonal[second] += weight;
        }
        Self { rows, pull, diagonal }
    }

    pub fn times(&self, values: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; values.len()];
        for (bot, (row, &value)) in self.rows.iter().zip(values).enumerate() {
            let mut outflow = self.pull * value;
            for &(other, weight) in row {
                let flow = weight * (value - values[other as usize]);
                outflow += flow;
                product[other as usize] -= flow;
            }
            product[bot] += outflow;
        }
        product
    }

    /// By conjugate gradients, until the residual has shrunk by `tolerance`.
    pub fn solve(&self, wanted: &[f64], tolerance: f64) -> Vec<f64> {
        let scaled = |residual: &[f64]| {
            Vec::from_iter(residual.iter().zip(&self.diagonal).map(|(left, own)| left / own))
        };
        let (mut solution, mut residual) = (vec![0.0; wanted.len()], wanted.to_vec());
        let mut direction = scaled(&residual);
        let mut size = dot(&residual, &direction);
        let enough = size * tolerance * tolerance;
        for _ in 0..10 * wanted.len() {
            if size <= enough {
                break;
            }
            let effect = self.times(&direction);
            let length = size / dot(&direction, &effect);
            add_scaled(&mut solution, length, &direction);
            add_scaled(&mut residual, -length, &effect);
            let mut next = scaled(&residual);
            let next_size = dot(&residual, &next);
            add_scaled(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
