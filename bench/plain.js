// What a JavaScript programmer would write with typed arrays: one run after another.
// It takes a workload of LMS, NLMS or RLS, and returns the steady MSE that it reaches.
(workload, plantValues, noiseVariance, eps, delta) => {
  const { algorithm, taps, runs, samples, pole, rate } = workload;
  const isNormalised = algorithm === 'nlms';
  const isRLS = algorithm === 'rls';
  const plant = Float64Array.from(plantValues);
  const noiseDeviation = Math.sqrt(noiseVariance);
  const drive = Math.sqrt(1 - pole * pole);
  const squaredErrors = new Float64Array(samples);
  // The newest sample is first, so a regressor is a stretch of the array.
  const input = new Float64Array(samples + taps);
  const noise = new Float64Array(samples);
  const weights = new Float64Array(taps);
  const inverse = new Float64Array(isRLS ? taps * taps : 0);
  const gain = new Float64Array(taps);

  for (let run = 0; run < runs; run++) {
    drawGaussian(input);
    drawGaussian(noise);
    for (let i = input.length - 2; i >= 0; i--) input[i] = pole * input[i + 1] + drive * input[i];
    weights.fill(0);
    for (let i = 0; i < inverse.length; i++) inverse[i] = i % (taps + 1) === 0 ? 1 / delta : 0;
    let energy = 0;
    for (let k = 0; k < taps; k++) energy += input[samples + k] ** 2;

    for (let n = 0; n < samples; n++) {
      const newest = samples - 1 - n;
      let d = noiseDeviation * noise[n];
      let y = 0;
      for (let k = 0; k < taps; k++) {
        d += plant[k] * input[newest + k];
        y += weights[k] * input[newest + k];
      }
      const e = d - y;
      squaredErrors[n] += e * e;
      if (isRLS) {
        updateRLS(weights, inverse, gain, input, newest, e, rate);
        continue;
      }
      energy += input[newest] * input[newest] - input[newest + taps] * input[newest + taps];
      const step = isNormalised ? (rate * e) / (eps + energy) : rate * e;
      for (let k = 0; k < taps; k++) weights[k] += step * input[newest + k];
    }
  }
  const steady = squaredErrors.subarray(Math.floor((samples * 4) / 5));
  return steady.reduce((sum, value) => sum + value) / steady.length / runs;
};

// Marsaglia's polar method, which needs no sine or cosine and gives two values at a time.
function drawGaussian(values) {
  for (let i = 0; i < values.length; ) {
    const u = 2 * Math.random() - 1;
    const v = 2 * Math.random() - 1;
    const s = u * u + v * v;
    if (s >= 1 || s === 0) continue;
    const factor = Math.sqrt((-2 * Math.log(s)) / s);
    values[i++] = u * factor;
    if (i < values.length) values[i++] = v * factor;
  }
}

function updateRLS(weights, inverse, gain, input, newest, e, forgetting) {
  const taps = weights.length;
  let gamma = forgetting;
  for (let i = 0; i < taps; i++) {
    let sum = 0;
    for (let k = 0; k < taps; k++) sum += inverse[i * taps + k] * input[newest + k];
    gain[i] = sum;
    gamma += sum * input[newest + i];
  }
  const scale = 1 / Math.sqrt(gamma);
  const growth = 1 / forgetting;
  for (let i = 0; i < taps; i++) {
    weights[i] += (e / gamma) * gain[i];
    gain[i] *= scale;
  }
  for (let i = 0; i < taps; i++) {
    for (let k = 0; k < taps; k++) inverse[i * taps + k] = (inverse[i * taps + k] - gain[i] * gain[k]) * growth;
  }
}
