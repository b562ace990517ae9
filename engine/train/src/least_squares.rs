//! Preconditioned conjugate gradients, for normal equations too large to write down.

/// The equations `A x = b`, for a symmetric positive definite `A`.
pub trait Equations {
    /// Sets `product` to `A vector`.
    fn multiply(&self, vector: &[f32], product: &mut [f32]);

    /// The right-hand side `b`.
    fn target(&self) -> Vec<f32>;

    /// The diagonal of `A`, or something like it.
    fn diagonal(&self) -> Vec<f32>;

    /// Improves `solution` by up to this many steps.
    fn improve(&self, solution: &mut [f32], steps: usize) {
        let diagonal = self.diagonal();
        let mut product = vec![0.0; solution.len()];
        self.multiply(solution, &mut product);
        let mut residual = self.target();
        add_scaled(&mut residual, -1.0, &product);

        let mut direction = vec![0.0; solution.len()];
        let mut last_size = f64::INFINITY;
        for _ in 0..steps {
            let scaled = || residual.iter().zip(&diagonal).map(|(r, d)| r / d);
            let size = dot(scaled(), &residual);
            if size < 1e-12 {
                return;
            }
            let carried = (size / last_size) as f32;
            direction.iter_mut().zip(scaled()).for_each(|(d, s)| *d = s + carried * *d);
            self.multiply(&direction, &mut product);
            let stride = (size / dot(direction.iter().copied(), &product)) as f32;
            add_scaled(solution, stride, &direction);
            add_scaled(&mut residual, -stride, &product);
            last_size = size;
        }
    }
}

fn dot(left: impl Iterator<Item = f32>, right: &[f32]) -> f64 {
    left.zip(right).map(|(a, b)| f64::from(a * b)).sum()
}

pub fn add_scaled(sum: &mut [f32], factor: f32, added: &[f32]) {
    sum.iter_mut().zip(added).for_each(|(sum, added)| *sum += factor * added);
}

/// The coefficients by which each row's terms best predict its value.
pub fn regress<const N: usize>(rows: &[([f32; N], f32)]) -> [f32; N] {
    let mut coefficients = [0.0; N];
    Regression(rows).improve(&mut coefficients, 20 * N);
    coefficients
}

struct Regression<'a, const N: usize>(&'a [([f32; N], f32)]);

impl<const N: usize> Regression<'_, N> {
    /// Keeps the equations solvable when a term never varies.
    const RIDGE: f32 = 1e-4;
}

impl<const N: usize> Equations for Regression<'_, N> {
    fn multiply(&self, vector: &[f32], product: &mut [f32]) {
        product.fill(0.0);
        add_scaled(product, Self::RIDGE, vector);
        for (terms, _) in self.0 {
            add_scaled(product, dot(terms.iter().copied(), vector) as f32, terms);
        }
    }

    fn target(&self) -> Vec<f32> {
        (0..N).map(|i| self.0.iter().map(|(terms, value)| terms[i] * value).sum()).collect()
    }

    fn diagonal(&self) -> Vec<f32> {
        let squares = |i: usize| self.0.iter().map(|(terms, _)| terms[i] * terms[i]).sum::<f32>();
        (0..N).map(|i| squares(i) + Self::RIDGE).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_is_recovered() {
        let point = |x: f32| ([1.0, x, x * x], 2.0 - 3.0 * x + 0.5 * x * x);
        let rows: Vec<_> = (-5..=5).map(|x| point(x as f32)).collect();
        for (found, expected) in regress(&rows).into_iter().zip([2.0, -3.0, 0.5]) {
            assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
        }
    }
}
