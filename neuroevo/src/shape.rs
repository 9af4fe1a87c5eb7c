use playfit_core::internal::check;

use crate::activation::Activation;
use crate::error::Error;

// These limits keep a shape small enough to copy, and one network's `f32` weights within 16 MiB.
// Loading checks them, so they may only grow.
const MAX_LAYERS: usize = 16;
const MAX_WIDTH: usize = 4096;
const MAX_WEIGHTS: usize = check::saturating_usize(1 << 22);

/// The layer sizes and activations of a fully connected feed-forward network.
///
/// ```
/// use playfit_neuroevo::{Activation, Shape};
///
/// let shape = Shape::new(&[3, 10, 1])?.with_hidden_activation(Activation::Tanh);
/// assert_eq!((shape.weight_count(), shape.neuron_count()), (51, 11));
/// # Ok::<(), playfit_neuroevo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    sizes: [u16; MAX_LAYERS],
    depth: u8,
    hidden: Activation,
    output: Activation,
}

/// One layer of neurons.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub inputs: usize,
    pub neurons: usize,
    pub activation: Activation,
}

impl Layer {
    pub fn weight_count(&self) -> usize {
        (self.inputs + 1) * self.neurons
    }
}

impl Shape {
    /// Sigmoid layers of these sizes: the inputs first, the outputs last.
    ///
    /// # Errors
    /// Unless there are 2 to 16 sizes, each from 1 to 4,096, and at most 4,194,304 weights.
    pub fn new(sizes: &[usize]) -> Result<Self, Error> {
        let depth = check::count("the number of layers", sizes.len(), 2, MAX_LAYERS)? as u8;
        let sigmoid = Activation::Sigmoid;
        let mut shape = Self { sizes: [0; MAX_LAYERS], depth, hidden: sigmoid, output: sigmoid };
        for (kept, &size) in shape.sizes.iter_mut().zip(sizes) {
            *kept = check::count("a layer's size", size, 1, MAX_WIDTH)? as u16;
        }
        // Counted in 32 bits, since the count itself may not fit a 16-bit `usize`.
        let weights: u32 = sizes.windows(2).map(|two| (two[0] as u32 + 1) * two[1] as u32).sum();
        check::within("the number of weights", f64::from(weights), 1, MAX_WEIGHTS as u32)?;
        Ok(shape)
    }

    /// Sets the activation of every layer but the last.
    #[must_use]
    pub fn with_hidden_activation(self, hidden: Activation) -> Self {
        Self { hidden, ..self }
    }

    /// Sets the activation of the last layer.
    #[must_use]
    pub fn with_output_activation(self, output: Activation) -> Self {
        Self { output, ..self }
    }

    /// The layer sizes, as given to [`new`](Self::new).
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.sizes[..usize::from(self.depth)].iter().map(|&size| usize::from(size))
    }

    /// The activation of every layer but the last.
    pub fn hidden_activation(&self) -> Activation {
        self.hidden
    }

    /// The activation of the last layer.
    pub fn output_activation(&self) -> Activation {
        self.output
    }

    /// How many values the network reads.
    pub fn input_count(&self) -> usize {
        usize::from(self.sizes[0])
    }

    /// How many values the network gives.
    pub fn output_count(&self) -> usize {
        usize::from(self.sizes[usize::from(self.depth) - 1])
    }

    /// Hidden and output neurons together: the scratch space that a network needs.
    pub fn neuron_count(&self) -> usize {
        self.sizes().skip(1).sum()
    }

    /// How many weights the network has, biases included.
    pub fn weight_count(&self) -> usize {
        self.layers().map(|layer| layer.weight_count()).sum()
    }

    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = Layer> {
        let last = usize::from(self.depth) - 1;
        (1..last + 1).map(move |at| Layer {
            inputs: usize::from(self.sizes[at - 1]),
            neurons: usize::from(self.sizes[at]),
            activation: if at == last { self.output } else { self.hidden },
        })
    }
}
