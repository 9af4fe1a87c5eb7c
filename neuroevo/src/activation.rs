use playfit_core::Real;
use playfit_core::internal::math::logistic;

/// What a neuron does to the weighted sum `z` of its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Activation {
    /// `1 / (1 + exp(-z))`, from 0 to 1.
    Sigmoid,
    /// `tanh(z)`, from -1 to 1.
    Tanh,
    /// `max(z, 0)`.
    Relu,
    /// `z` itself.
    Linear,
}

impl Activation {
    pub(crate) fn apply<F: Real>(self, sum: F) -> F {
        match self {
            Self::Sigmoid => logistic(sum),
            Self::Tanh => F::of(2.0) * logistic(sum + sum) - F::one(),
            Self::Relu if sum < F::zero() => F::zero(),
            Self::Relu | Self::Linear => sum,
        }
    }

    /// The derivative, from the neuron's output.
    pub(crate) fn slope<F: Real>(self, output: F) -> F {
        match self {
            Self::Sigmoid => output * (F::one() - output),
            Self::Tanh => F::one() - output * output,
            Self::Relu if output <= F::zero() => F::zero(),
            Self::Relu | Self::Linear => F::one(),
        }
    }
}
