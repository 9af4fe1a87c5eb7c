use playfit_core::Real;
use playfit_core::internal::check;

use crate::error::{Error, check_length};
use crate::shape::Shape;

/// The largest magnitude of a weight, far beyond any useful one. Loading checks it, so it may only
/// grow.
pub(crate) const MAX_WEIGHT: f64 = 1e6;

/// A feed-forward network over borrowed weights. It needs no heap, and the weights may lie in flash.
///
/// Each neuron gives `activation(w · x + bias)`. Weights go layer by layer and neuron by neuron: a
/// neuron's incoming weights, then its bias.
///
/// ```
/// use playfit_neuroevo::{Activation, Network, Shape};
///
/// // |x| = max(x, 0) + max(-x, 0)
/// let shape = Shape::new(&[1, 2, 1])?
///     .with_hidden_activation(Activation::Relu)
///     .with_output_activation(Activation::Linear);
/// let network = Network::new(shape, &[1.0, 0.0, -1.0, 0.0, 1.0, 1.0, 0.0])?;
///
/// let mut scratch = [0.0; 3];
/// assert_eq!(network.evaluate(&[-2.0], &mut scratch)?, [2.0]);
/// let mut slope = [0.0];
/// network.gradient(&[-2.0], 0, &mut slope, &mut scratch)?;
/// assert_eq!(slope, [-1.0]);
/// # Ok::<(), playfit_neuroevo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network<'a, F = f64> {
    shape: Shape,
    weights: &'a [F],
}

impl<'a, F: Real> Network<'a, F> {
    /// Checks the weights against the shape.
    ///
    /// # Errors
    /// Unless there are [`Shape::weight_count`] weights, each from -1,000,000 to 1,000,000.
    pub fn new(shape: Shape, weights: &'a [F]) -> Result<Self, Error> {
        check_length("weights", weights.len(), shape.weight_count())?;
        for &weight in weights {
            check::within("a weight", weight, -MAX_WEIGHT, MAX_WEIGHT)?;
        }
        Ok(Self::trusted(shape, weights))
    }

    /// For weights that are known to pass the checks of `new`.
    pub(crate) fn trusted(shape: Shape, weights: &'a [F]) -> Self {
        Self { shape, weights }
    }

    /// The layer sizes and activations.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The weights, in the order that [`new`](Self::new) takes.
    pub fn weights(&self) -> &'a [F] {
        self.weights
    }

    /// Runs the network, and returns its outputs as a part of `scratch`.
    ///
    /// # Errors
    /// If `inputs` has the wrong length or a value that is not finite, `scratch` is shorter than
    /// [`Shape::neuron_count`], or the inputs are so large that a neuron overflows.
    pub fn evaluate<'s>(&self, inputs: &[F], scratch: &'s mut [F]) -> Result<&'s [F], Error> {
        let neurons = self.run(inputs, scratch)?;
        Ok(&neurons[neurons.len() - self.shape.output_count()..])
    }

    /// Writes the derivative of output number `output` by each input, and returns that output.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate); also if there is no such output, or `gradient` is not as
    /// long as `inputs`.
    pub fn gradient(
        &self,
        inputs: &[F],
        output: usize,
        gradient: &mut [F],
        scratch: &mut [F],
    ) -> Result<F, Error> {
        let outputs = self.shape.output_count();
        check::count("output", output, 0, outputs - 1)?;
        check_length("gradient", gradient.len(), self.shape.input_count())?;
        let mut neurons = self.run(inputs, scratch)?;

        // This is backpropagation in place: from the last layer to the first, each neuron's output
        // is overwritten with the derivative of the result by that neuron's weighted sum.
        let first_output = neurons.len() - outputs;
        let value = neurons[first_output + output];
        neurons[first_output..].fill(F::zero());
        neurons[first_output + output] = self.shape.output_activation().slope(value);
        let mut weights = self.weights;
        for layer in self.shape.layers().rev() {
            let (earlier_weights, own_weights) =
                weights.split_at(weights.len() - layer.weight_count());
            let (earlier, own) = neurons.split_at_mut(neurons.len() - layer.neurons);
            let by_input = |input: usize| {
                let incoming = own_weights.chunks_exact(layer.inputs + 1);
                incoming.zip(&*own).map(|(weights, &slope)| weights[input] * slope).sum::<F>()
            };
            if let Some(start) = earlier.len().checked_sub(layer.inputs) {
                for (input, neuron) in earlier[start..].iter_mut().enumerate() {
                    *neuron = self.shape.hidden_activation().slope(*neuron) * by_input(input);
                }
            } else {
                for input in 0..layer.inputs {
                    check::finite("a derivative", by_input(input))?;
                }
                for (input, derivative) in gradient.iter_mut().enumerate() {
                    *derivative = by_input(input);
                }
            }
            (weights, neurons) = (earlier_weights, earlier);
        }
        Ok(value)
    }

    /// Returns every neuron's output, layer by layer.
    fn run<'s>(&self, inputs: &[F], scratch: &'s mut [F]) -> Result<&'s mut [F], Error> {
        check_length("inputs", inputs.len(), self.shape.input_count())?;
        let needed = self.shape.neuron_count();
        check_length("scratch", scratch.len().min(needed), needed)?;
        for &input in inputs {
            check::finite("an input", input)?;
        }
        let (mut weights, mut done) = (self.weights, 0);
        for layer in self.shape.layers() {
            let (earlier, own) = scratch.split_at_mut(done);
            let feed = if done == 0 { inputs } else { &earlier[done - layer.inputs..] };
            let (own_weights, later_weights) = weights.split_at(layer.weight_count());
            for (neuron, incoming) in own.iter_mut().zip(own_weights.chunks_exact(feed.len() + 1)) {
                let terms = incoming.iter().zip(feed);
                let sum = terms.fold(incoming[feed.len()], |sum, (&weight, &x)| sum + weight * x);
                *neuron = check::finite("a neuron's output", layer.activation.apply(sum))?;
            }
            (weights, done) = (later_weights, done + layer.neurons);
        }
        Ok(&mut scratch[..needed])
    }
}
