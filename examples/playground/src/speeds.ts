// The tile game sets the speed by itself. To show a rating too, each bug counts as an answer to the
// item of its speed: a bug a second is 1500, and twice as fast is 600 more.

const STEPS_TO_DOUBLE = 12;

export const speedItem = (speed: number) => `${Math.round(STEPS_TO_DOUBLE * Math.log2(speed))}`;

/** An item for each speed from a quarter of a bug a second to four. */
export function speedItems() {
  const steps = Array.from(
    { length: 4 * STEPS_TO_DOUBLE + 1 },
    (_, at) => at - 2 * STEPS_TO_DOUBLE,
  );
  return steps.map((step) => ({
    id: `${step}`,
    rating: 1500 + 50 * step,
    deviation: 30,
    template: true,
  }));
}
