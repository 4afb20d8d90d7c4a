# What the lab says of each preset; docs/course.md describes the fields.
# No text quotes a step or a limit of SD or LMS, so each is true in a course that steps by 2μ.

three-filters:
  about: Three filters learn to copy an unknown system, each by stepping its two weights down a bowl of error.
  facts: ['len(filters) == 3', 'all(filters, distance(.meanWeights, weights) < 0.02)']
  lesson: lms
  tries:
    - try: First, try longer steps
      slider: step
      set: {filters.0.mu: 0.1, filters.1.mu: 0.1}
      result: A larger step size μ gets the orange filter, LMS, to the bottom sooner, but it jitters more once there.
      facts:
        - reach(filters[1].mse, 2*jmin) < reach(before.filters[1].mse, 2*jmin)/1.5
        - filters[1].misadjustment > 2*before.filters[1].misadjustment
        - filters[1].settled
    - try: Next, lower the spread
      slider: spread
      set: {scenario.input.spread: 1}
      result: The spread χ says how narrow the bowl is. At 1 it is round, and the filters head straight for the bottom.
      facts:
        - angle(trace.mean[0], trace.mean[1], weights) < 0.01
        - all(0..2, reach(filters[#].mse, 2*jmin) < reach(before.filters[#].mse, 2*jmin) && filters[#].settled)
    - try: Last, add more taps
      slider: taps
      set: {taps: 24, start: [-0.6, -0.9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
      result: The taps M are the weights to be learnt. With {{24 = len(weights)}} of them the same step is too long, and LMS blows up.
      facts: ['filters[1].divergedRuns > 100']
    - try: Rescue it with shorter steps
      slider: step
      set: {filters.0.mu: 0.02, filters.1.mu: 0.02}
      result: LMS settles again. The art is to choose a step that is both quick and safe. Now drag the sliders yourself.
      facts: ['filters[1].settled']

race:
  about: Eight filters learn one unknown system from the same coloured input, and RLS gets there first.
  facts: ['all(filters, .name == "RLS" || reach(.mse, 2*jmin) > reach(filters[3].mse, 2*jmin))']
  lesson: rls#solve-exactly-at-every-sample
  tries:
    - try: Make the input white
      set: {scenario.input.spread: 1}
      slider: spread
      result: The field closes up. LMS is several times faster, while RLS hardly notices the change.
      facts:
        - reach(filters[1].mse, 2*jmin) < reach(before.filters[1].mse, 2*jmin)/3
        - abs(reach(filters[3].mse, 2*jmin) - reach(before.filters[3].mse, 2*jmin)) < 20

gain-impulse:
  about: One impulse probes a gain of {{2 = weights[0]}} through noise, so each run's estimate is off by its one noise sample.
  facts: ['abs(last(trace.weightError)/0.25 - 1) < 0.2']
  lesson: gain#one-probe-is-not-enough
  tries:
    - try: Probe with noise at every sample
      set: {scenario.input: {power: 1}}
      result: All {{40 = experiment.samples}} samples now say something about the gain, and the estimates gather round it.
      facts: ['last(trace.weightError) < last(before.trace.weightError)/20']

gain-averaging:
  about: A gain is estimated from all the samples so far, and the estimate closes in as the noise averages out.
  facts: ['last(trace.weightError) < trace.weightError[10]/10']
  lesson: gain#averages-in-place-of-expectations
  tries:
    - try: Take ten times the samples
      set: {samples: 3000}
      result: Ten times the data leaves about a tenth of the squared error in the estimate.
      facts: ['abs(dB(last(before.trace.weightError)/last(trace.weightError)) - 10) < 1']

gain-parabola:
  about: With one weight the error is a parabola, and each step goes downhill in proportion to the slope.
  facts: ['all(1..19, mse[#] < mse[# - 1])']
  lesson: gain#feel-your-way-down
  tries:
    - try: Take six times the step
      set: {filters.0.mu: 1.8}
      slider: step
      result: Each step now jumps over the bottom, but lands lower than it started, so the weight still gets there.
      facts: ['trace.mean[1][0] > 2 && trace.mean[2][0] < 2', 'all(1..19, mse[#] < mse[# - 1])', 'distance(meanWeights, weights) < 0.05']

wiener:
  about: R, the inputs' correlations, shapes a bowl of error, and the best filter, Wiener's, lies at its bottom.
  facts: ['distance(meanWeights, weights) < 0.01']
  lesson: wiener#the-bowl-and-its-bottom
  tries:
    - try: Make the input white
      set: {scenario.input: {}}
      result: R is now diagonal and the bowl is round, but the best weights are the same, since they copy the plant.
      facts: ['spread < 1.000001', 'distance(weights, before.weights) < 1e-9']

batch-estimates:
  about: At each sample the Wiener equations are solved from all the data so far, and the weights keep improving.
  facts: ['last(trace.weightError) < trace.weightError[20]/10']
  lesson: wiener#from-data
  tries:
    - try: Add ten times the noise
      set: {scenario.noise: 0.1}
      result: The weight error rises by {{10 ~ dB(last(trace.weightError)/last(before.trace.weightError))}} dB, just as the noise did.

white-shortcut:
  about: The shortcut skips solving with R, so on this coloured input it finds the wrong taps.
  facts: ['distance(filters[1].meanWeights, weights) > 0.5', 'distance(meanWeights, weights) < 0.01']
  lesson: wiener#from-data
  tries:
    - try: Make the input white
      set: {scenario.input.spread: 1}
      slider: spread
      result: The shortcut now finds the right taps on average, though the full solution is still more exact.
      facts: ['distance(filters[1].meanWeights, weights) < 0.02', 'last(trace.weightError) < last(filters[1].trace.weightError)/10']

short-filter:
  about: Two taps cannot copy a plant of four, so the error stops {{8 = dB(jmin/0.01)}} dB above the noise.
  lesson: wiener#nothing-left-to-explain
  tries:
    - try: Give the filter four taps
      set: {taps: 4}
      slider: taps
      result: The filter now copies the plant, and the least error, Jmin, is just the noise.
      facts: ['abs(jmin - 0.01) < 1e-9', 'distance(meanWeights, [1, 0.5, -0.3, 0.2]) < 0.01']

marble:
  about: The height is the error for each pair of weights, and steepest descent steps down it as a marble would roll.
  facts: ['all(1..39, mse[#] < mse[# - 1])']
  lesson: descent#always-step-downhill
  tries:
    - try: Start from the other side
      set: {start: [2.5, 1.2]}
      result: It comes to the same place, since a bowl has only one bottom.
      facts: ['distance(meanWeights, before.meanWeights) < 0.01']

landscape:
  about: This surface has several hollows, and descent feels only the slope where it stands.
  facts: ['distance(meanWeights, [-1.5, -1.13]) < 0.02']
  lesson: descent#when-the-ground-is-not-a-bowl
  tries:
    - try: Start a little to the right
      set: {start: [-0.4, 1.3]}
      result: It ends in another hollow, a higher one, and cannot know that there is a better.
      facts: ['distance(meanWeights, before.meanWeights) > 2', 'last(mse) > last(before.mse) + 0.1']

ascent:
  about: With the sign of the step turned round, the same rule climbs, and stops on a summit.
  facts: ['last(mse) > mse[0] + 3', 'abs(last(mse) - mse[90]) < 0.001']
  lesson: descent#when-the-ground-is-not-a-bowl
  tries:
    - try: Start further to the right
      set: {start: [0, -1]}
      result: It climbs another summit, a lower one, and stays there.
      facts: ['distance(meanWeights, before.meanWeights) > 1', 'last(mse) < last(before.mse) - 0.1', 'last(mse) > mse[0]']

modes-smooth:
  about: The path has two parts, or modes, a quick drop into the valley and a slow creep along its floor.
  facts: ['max(theory.timeConstants) > 10*min(theory.timeConstants)']
  lesson: modes#turn-the-axes
  tries:
    - try: Double the step
      set: {filters.0.mu: 1}
      slider: step
      result: The slow mode is about twice as quick, but the fast one now overshoots, so the path zigzags.
      facts: ['abs(max(before.theory.timeConstants)/max(theory.timeConstants) - 2) < 0.2', 'angle(trace.mean[1], trace.mean[0], trace.mean[2]) < 90']

modes-zigzag:
  about: Each step overshoots the valley's floor, so the fast mode changes sign every time, yet the error always falls.
  facts: ['angle(trace.mean[1], trace.mean[0], trace.mean[2]) < 90', 'all(1..29, mse[#] < mse[# - 1])']
  lesson: modes#two-weights-that-will-not-move-alone
  tries:
    - try: Find the step that does not overshoot
      set: {filters.0.mu: 0.5555555555555556}
      slider: step
      result: The first step lands on the valley's floor. The fast mode is gone, and only the slow one is left.
      facts: ['angle(trace.mean[2], trace.mean[1], weights) > 179.9']

modes-v:
  about: With the axes turned to lie along the bowl's own, each coordinate is one mode, and shrinks by itself.
  facts: ['all(theory.timeConstants, abs(# - 4.48) < 0.01)']
  lesson: modes#turn-the-axes
  tries:
    - try: Turn the axes back to the weights
      view: {coordinates: w}
      result: The path is the same, but each weight is a mixture of both modes, so both weights zigzag.
      facts: ['all(0..1, trace.mean[1][#] > trace.mean[0][#] && trace.mean[2][#] < trace.mean[1][#])']

modes-unstable:
  about: The step is just past its limit, so the fast mode diverges with each overshoot, while the slow one still shrinks.
  facts: ['last(mse) > 10*mse[0]', 'experiment.filters[0].mu/limits.mean < 1.05']
  lesson: modes#the-bound
  tries:
    - try: Shorten the step by a tenth
      set: {filters.0.mu: 1.035}
      slider: step
      result: The path still zigzags, but each swing is smaller than the last, and it reaches the bottom.
      facts: ['angle(trace.mean[1], trace.mean[0], trace.mean[2]) < 90', 'all(1..29, mse[#] < mse[# - 1])', settled]

spreads:
  about: As the spread χ grows the bowl narrows, and in the narrowest the descent does not finish.
  facts: ['map(sweep, .settled) == [true, true, true, false]']
  lesson: spread#a-test-bench-prediction
  tries:
    - try: Run five times as long
      set: {samples: 1000}
      result: All four arrive, but the narrowest bowl takes {{450 = reach(sweep[3].mse, 1.1*sweep[3].jmin)}} steps to come near Jmin, and the roundest {{7 = reach(sweep[0].mse, 1.1*sweep[0].jmin)}}.
      facts: ['all(sweep, .settled)']

spreads-w:
  about: Drawn over the weights, the narrow bowls lie aslant, and the path drops into the valley and turns along it.
  facts: ['abs(angle(sweep[3].trace.mean[6], [0, 0], sweep[3].weights) - 90) < 15']
  lesson: spread#one-number-for-the-shape-of-the-bowl
  tries:
    - try: Take three times the step
      set: {filters.0.mu: 0.9}
      slider: step
      result: The narrow bowls now zigzag, near the limit of the step, and the narrowest is still much the slowest.
      facts:
        - all(sweep[2:], angle(.trace.mean[1], [0, 0], .trace.mean[2]) < 90)
        - all(sweep[:3], 5*reach(.mse, 1.1*.jmin) < reach(sweep[3].mse, 1.1*sweep[3].jmin))

spread-steps:
  about: In one narrow bowl, a short step glides along the valley, and a long one zigzags but arrives sooner.
  facts: ['reach(filters[1].mse, 1.1*jmin) < reach(mse, 1.1*jmin)/2', 'angle(filters[1].trace.mean[1], [0, 0], filters[1].trace.mean[2]) < 90']
  lesson: spread#a-larger-step-cannot-cure-it
  tries:
    - try: Make the long step a fifth longer
      set: {filters.1.mu: 1.2}
      result: It blows up. The steep walls limit the step, however gentle the valley's floor is.
      facts: ['!(last(filters[1].mse) < 100)']

momentum:
  about: Momentum adds a share of the last step to the next, and so gathers speed along a long valley.
  facts: ['reach(filters[1].mse, 1.1*jmin) < reach(mse, 1.1*jmin)/3']
  lesson: spread#give-the-marble-some-mass
  tries:
    - try: Raise the momentum to {{0.95 = experiment.filters[1].momentum}}
      set: {filters.1.momentum: 0.95}
      result: With too much momentum the path sails past the bottom, and swings to and fro before it rests.
      facts: ['any(filters[1].trace.mean, #[0] > weights[0] + 0.3)', 'max(filters[1].mse[50:]) > 5*max(before.filters[1].mse[50:])']

block-gradient:
  about: The slope is estimated from 32 samples, from 8 or from just one, and the fewer they are, the rougher the path.
  facts:
    - let moves = map(filters, let path = .trace.firstRun; sum(map(300..500, distance(path[#], path[# - 1])))); 2*moves[0] < moves[1] && 2*moves[1] < moves[2]
  lesson: lms#estimate-the-slope
  tries:
    - try: Give LMS an eighth of the step
      set: {filters.2.mu: 0.01875}
      result: LMS now does as well as the block of 8, since many small steps do the averaging for it.
      facts: ['abs(dB(filters[2].steadyMSE/filters[1].steadyMSE)) < 0.05', 'abs(reach(filters[2].mse, 2*jmin)/reach(filters[1].mse, 2*jmin) - 1) < 0.2']

one-update:
  about: One arrow is the true way downhill, and the dashed one is what LMS guesses from a single sample.
  facts: ['angle(trace.firstRun[3], trace.firstRun[4], weights) > 5']
  lesson: lms#one-sample-is-enough
  tries:
    - try: Go on to the end of the run
      view: {at: 99}
      result: Each guess is rough, but they are right on average, so they lead close to the bottom.
      facts: ['distance(firstRun.weights, weights) < 0.3', 'distance(meanWeights, weights) < 0.1']

jitter:
  about: One run of LMS wanders about the smooth path of steepest descent, and the mean of many runs follows it.
  facts: ['all(0..len(trace.n) - 1, distance(trace.mean[#], filters[1].trace.mean[#]) < 0.15)']
  lesson: lms#right-on-average
  tries:
    - try: Double the step
      set: {filters.0.mu: 0.1, filters.1.mu: 0.1}
      slider: step
      result: The cloud of final weights is wider, since each longer step follows more of the noise.
      facts: ['last(filters[1].trace.weightError) > 1.7*last(before.filters[1].trace.weightError)', 'filters[1].burstRuns == 0']

one-tap:
  about: One run's squared error is wild, but the mean of {{200 = experiment.runs}} runs shows a clear learning curve.
  facts: ['max(map(firstRun.e[300:], #^2)) > 5*jmin', 'max(mse[300:]) < 1.5*jmin']
  lesson: misadjustment#one-run-tells-you-little
  tries:
    - try: Average only five runs
      set: {runs: 5}
      result: The mean is now ragged, and its peaks are several times the true level.
      facts: ['max(mse[300:]) > 3*jmin']

one-tap-negative:
  about: This signal nearly flips its sign at each sample, so the one weight that predicts it is {{−0.99 = weights[0]}}.
  lesson: misadjustment#when-to-trust-the-theory
  tries:
    - try: Make the samples less alike
      set: {scenario.input.ar: [0.5]}
      result: The best weight is now {{−0.5 = weights[0]}}, but the past predicts much less, and the error stays {{16 = dB(jmin/before.jmin)}} dB higher.

one-tap-steps:
  about: Three filters predict the same signal with different steps, and the longest step learns soonest.
  facts: ['reach(mse, 2*jmin) < reach(filters[1].mse, 2*jmin) && reach(filters[1].mse, 2*jmin) < reach(filters[2].mse, 2*jmin)']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Make the longest four times as long
      set: {filters.0.mu: 0.2}
      result: That is too long. A few runs blow up, since this signal can stay large for many samples on end.
      facts: ['divergedRuns in 1..9']

one-tap-theory:
  about: With a very short step, the measured curves lie close to the dashed ones that theory predicts.
  facts: ['all(0..len(trace.n) - 1, distance(trace.mean[#], trace.predictedMean[#]) < 0.05)']
  lesson: misadjustment#when-to-trust-the-theory
  tries:
    - try: Take fifty times the step
      set: {filters.0.mu: 0.05, samples: 300}
      slider: step
      result: The weight now lags the theory, which takes each input to be independent of the last. These are not.
      facts: ['any(0..len(trace.n) - 1, trace.predictedMean[#][0] - trace.mean[#][0] > 0.15)']

misadjustment:
  about: The weights never stop jittering, so the error settles {{10 = 100*misadjustment}}% above Jmin, an excess called misadjustment.
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Halve the step
      set: {filters.0.mu: 0.011}
      slider: step
      result: The misadjustment halves, to {{5 = 100*misadjustment}}%, and learning takes about twice as long.
      facts: ['abs(reach(mse, 2*jmin)/reach(before.mse, 2*jmin) - 2) < 0.3']

mse-against-step-independent:
  about: Each point is a whole experiment at one step size, and the steady error rises with the step just as theory says.
  facts: ['all(sweep, abs(.steadyMSE/.theory.steadyMSE - 1) < 0.01)', 'last(sweep).misadjustment > 0.05']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Plot the misadjustment instead
      view: {summary: misadjustment, summaryScale: linear}
      result: The excess over Jmin doubles when the step does, and reaches {{5 = 100*last(sweep).misadjustment}}% at the longest.
      facts: ['abs(sweep[29].misadjustment/sweep[25].misadjustment/10^(8/29) - 1) < 0.15']

mse-against-step-line:
  about: A delay line's inputs are not independent, as the theory assumes, yet at these short steps it still fits.
  facts: ['all(sweep, abs(.steadyMSE/.theory.steadyMSE - 1) < 0.01)']
  lesson: misadjustment#when-to-trust-the-theory
  tries:
    - try: Go on to three times the longest step
      set: {sweep: {parameter: filters.0.mu, values: 'logspace(-3, -1.5, 10)'}, samples: 40000}
      result: At the longest step the error is above the theory's, so the assumption has begun to matter.
      facts: ['last(sweep).steadyMSE - last(sweep).theory.steadyMSE > 3*last(sweep).steadyError']

mean-square:
  about: Steepest descent settles with this step, but LMS diverges, because its jitter feeds on itself.
  facts: [settled, 'filters[1].steadyMSE > 100*jmin']
  lesson: stability#convergence-in-mean-square
  tries:
    - try: Halve the step
      set: {filters.0.mu: 0.105, filters.1.mu: 0.105}
      slider: step
      result: The step is now within μms, the limit for the mean square, and LMS settles too.
      facts: ['experiment.filters[1].mu < limits.meanSquare', 'filters[1].settled']

stability-map:
  about: Each cell is LMS at one step and one spread; the marked one settles, and those far to its right blow up.
  facts: [settled, 'with("filters.0.mu", limits.trace).divergedRuns > 0']
  lesson: stability#the-small-print
  tries:
    - try: Take four times the step
      set: {filters.0.mu: 0.08}
      slider: step
      result: The error now comes in bursts, though the step is within μms, the limit that theory gives.
      facts: ['burstRuns > 0', 'experiment.filters[0].mu < limits.meanSquare']

independence:
  about: With the same R and step, LMS settles on independent vectors, but bursts on a real delay line.
  facts: ['sweep[0].outcome == "bursts"', 'sweep[1].settled']
  lesson: stability#the-small-print
  tries:
    - try: Take a third of the step
      set: {filters.0.mu: 0.011667, samples: 6000}
      slider: step
      result: The bursts are gone, and the two end at nearly the same error. The theory is for short steps.
      facts: ['all(sweep, .burstRuns == 0)', 'abs(sweep[0].steadyMSE/sweep[1].steadyMSE - 1) < 0.03']

beamformer:
  about: Eight antennas learn to listen towards the wanted signal, and to be deaf towards two louder interferers.
  facts: ['steadyMSE < 0.02', 'abs(steadyMSE/theory.steadyMSE - 1) < 0.03']
  lesson: stability#where-the-theory-is-exact
  tries:
    - try: Move an interferer close to the signal
      set: {scenario.sources: [{angle: 10}, {angle: 5, power: 10}, {angle: 45, power: 10}]}
      result: The array can hardly tell the two apart, so it lets in more noise, and the least error rises by {{5 = dB(jmin/before.jmin)}} dB.

equaliser:
  about: A channel smears each symbol over three, and the equaliser learns to undo it, so that the two make one spike.
  facts: ['receiver.isi < 0.01', 'symbolErrorRate == 0']
  lesson: equaliser#undo-the-smear
  tries:
    - try: Smear the symbols more
      set: {scenario.width: 3.3}
      result: The spread χ doubles, from {{11 = before.spread}} to {{22 = spread}}, so the equaliser learns more slowly and ends higher.
      facts: ['reach(mse, 0.02) > reach(before.mse, 0.02)', 'steadyMSE > before.steadyMSE']

equaliser-widths:
  about: The wider the channel, the larger the spread χ and the higher the error, and the widest bursts at this step.
  facts: ['all(1..3, sweep[#].spread > sweep[# - 1].spread && sweep[#].steadyMSE > sweep[# - 1].steadyMSE)', 'sweep[3].burstRuns > 0']
  lesson: equaliser#the-channel-sets-the-spread
  tries:
    - try: Take a third of the step
      set: {filters.0.mu: 0.025}
      slider: step
      result: The bursts are gone, and the curves fan out, since each wider channel is learnt more slowly.
      facts: ['all(sweep, .burstRuns == 0)', 'all(1..3, reach(sweep[#].mse, 0.01) > reach(sweep[# - 1].mse, 0.01))']

equaliser-steps:
  about: Of three equalisers on one channel, the longest step learns soonest, and the shortest ends lowest.
  facts: ['all(1..2, reach(filters[#].mse, 0.01) > reach(filters[# - 1].mse, 0.01) && filters[#].steadyMSE < filters[# - 1].steadyMSE)']
  lesson: equaliser#the-channel-sets-the-spread
  tries:
    - try: Allow only {{600 = experiment.samples}} symbols
      set: {samples: 600}
      result: With so little training the middle step is best, and the shortest is far from done.
      facts: ['filters[1].steadyMSE < steadyMSE', 'filters[2].steadyMSE > 5*filters[1].steadyMSE']

equaliser-delay:
  about: An equaliser does best if it may answer late, and of these delays 7 wins, with the main tap in the middle.
  facts: ['all(sweep, .steadyMSE >= sweep[3].steadyMSE)', 'sweep[3].weights[5] == max(sweep[3].weights)']
  lesson: equaliser#why-the-delay
  tries:
    - try: Compare it with no delay at all
      set: {sweep.values: [0, 7]}
      result: With no delay the equaliser is asked for a symbol that has not yet arrived, and it learns nothing.
      facts: ['sweep[0].jmin > 0.999', 'sweep[0].steadyMSE > 1']

qpsk:
  about: A complex channel blurs four symbols into a cloud, and complex LMS gathers them into four points again.
  facts: ['symbolErrorRate == 0', 'steadyMSE < 0.01']
  lesson: equaliser#complex-symbols
  tries:
    - try: Add twenty times the noise
      set: {scenario.noise: 0.1}
      result: The points swell until a few symbols are wrong. An equaliser undoes the channel, but not the noise.
      facts: ['symbolErrorRate > 0.001 && symbolErrorRate < 0.03']

line-search:
  about: Line search goes to the lowest point along each slope, so it turns at right angles, and beats this fixed step.
  facts: ['abs(angle(trace.mean[1], trace.mean[0], trace.mean[2]) - 90) < 0.01', 'reach(mse, 1.01*jmin) < reach(filters[1].mse, 1.01*jmin)']
  lesson: nlms#the-best-step-along-a-line
  tries:
    - try: Make the bowl round
      set: {scenario.R: [[1, 0], [0, 1]]}
      result: The slope now points straight at the bottom, and line search gets there in one step.
      facts: ['mse[1] - jmin < 1e-12']

input-power:
  about: When the input gets six times the power, LMS blows up, while NLMS shortens its step to suit.
  facts: ['divergedAt > 300', 'filters[1].settled']
  lesson: nlms#the-same-from-one-sample
  tries:
    - try: Give LMS a sixth of the step
      set: {filters.0.mu: 0.008333}
      result: LMS now survives the loud half, but it is slow in the quiet one. NLMS needs no such choice.
      facts: [settled, 'mse[150] > 4*filters[1].mse[150]']

nlms-range:
  about: NLMS is quickest at a step of 1, quieter below that, noisier above it, and unstable past 2.
  facts:
    - all(filters[:3], reach(.mse, 0.03) >= reach(filters[1].mse, 0.03))
    - all(1..3, filters[#].steadyMSE > filters[# - 1].steadyMSE)
    - filters[3].steadyMSE > 100
  lesson: nlms#how-large-can-its-step-be
  tries:
    - try: Make the input a hundred times as strong
      set: {scenario.input.power: 100}
      result: The same three settle, at the same MSE, and the same one grows. The range of NLMS ignores the power.
      facts: ['all(0..2, abs(filters[#].steadyMSE/before.filters[#].steadyMSE - 1) < 0.01)', '!(filters[3].steadyMSE < 100)']

nlms-epsilon:
  about: While the input is nearly silent, NLMS divides by almost nothing, and only the filter with an ε keeps its weights.
  facts: ['max(trace.weightError) > 100', 'max(filters[1].trace.weightError[100:]) < 0.03']
  lesson: nlms#what-it-does-not-cure
  tries:
    - try: Give the first filter an ε of {{1 = experiment.filters[0].eps}}
      set: {filters.0.eps: 1}
      result: Both now keep their weights through the silence, and neither bursts when the input comes back.
      facts: ['all(filters, .burstRuns == 0 && max(.trace.weightError[100:]) < 0.03)']

nlms-spread:
  about: NLMS allows for the input's power, but not for its colour, so a larger spread χ still slows it.
  facts: ['all(1..2, reach(sweep[#].mse, 2*jmin) > reach(sweep[# - 1].mse, 2*jmin))']
  lesson: nlms#what-it-does-not-cure
  tries:
    - try: Put RLS in its place
      set: {filters: [{algorithm: rls, forgetting: 1}]}
      result: The three curves fall together, since RLS allows for the colour as well.
      facts: ['all(sweep, reach(.mse, 2*jmin) < 60)']

rls:
  about: On a strongly coloured input, RLS is near Jmin within a few dozen samples, while NLMS and LMS crawl.
  facts: ['reach(filters[2].mse, 2*jmin) < 48', 'reach(filters[1].mse, 2*jmin) > 300', 'steadyMSE > 10*jmin']
  lesson: rls#solve-exactly-at-every-sample
  tries:
    - try: Make the input white
      set: {scenario.input.spread: 1}
      slider: spread
      result: LMS and NLMS are several times faster, and RLS is much as it was.
      facts:
        - all(0..1, reach(filters[#].mse, 2*jmin) < min(reach(before.filters[#].mse, 2*jmin), 1500)/3)
        - abs(reach(filters[2].mse, 2*jmin) - reach(before.filters[2].mse, 2*jmin)) < 10

jump:
  about: When the plant jumps, two filters follow it, but the RLS that forgets nothing is held back by old data.
  facts: ['all(filters[:2], .steadyMSE < 1.2*jmin)', 'filters[2].steadyMSE > 20*jmin']
  lesson: rls#when-the-plant-changes
  tries:
    - try: Let that RLS forget quickly
      set: {filters.2.forgetting: 0.9}
      result: It is now the first to recover, but with so short a memory its weights jitter the most.
      facts: ['all(filters[:2], reach(.mse[500:], 3*jmin) > reach(filters[2].mse[500:], 3*jmin) && .steadyMSE < filters[2].steadyMSE)']

tracking:
  about: A short step lags behind this drifting plant and a long one jitters, so the middle LMS is the best of the three.
  facts: ['filters[1].steadyMSE < min(steadyMSE, filters[2].steadyMSE)']
  lesson: rls#lag-against-noise
  tries:
    - try: Drift a hundred times as much
      set: {scenario.drift: 0.0001}
      result: Lag now matters more than jitter, so the longest step is the best of the three.
      facts: ['filters[2].steadyMSE < min(steadyMSE, filters[1].steadyMSE)']

leakage:
  about: A leak pulls the weights towards zero, so the leaky filter stops short of the optimum, with a larger error.
  facts: ['filters[1].steadyMSE > 2*steadyMSE', 'filters[1].meanWeights[0] < 0.9*weights[0]']
  lesson: rls#forgetting-in-lms-leakage
  tries:
    - try: Leak a tenth as much
      set: {filters.1.leak: 0.01}
      result: The bias is now slight, and the leaky filter's error is only {{3 = 100*(filters[1].steadyMSE/steadyMSE - 1)}}% above the plain one's.

ecg-hum:
  about: Mains hum hides a heartbeat in d, so the filter learns the hum, y, and subtracts it to leave the heartbeat, e.
  facts: ['snr.gain > 10']
  lesson: listen#mains-hum-on-a-heartbeat
  tries:
    - try: Take thirty times the step
      set: {filters.0.mu: 0.3}
      slider: step
      result: The hum goes at once, but the filter now chases the heartbeat too, and distorts it.
      facts: ['cleanMSE > 10*before.cleanMSE']

speech-echo:
  about: Speech, x, comes back from a room as an echo, d, and the filter learns the room, leaving little echo in e.
  facts: ['dB(mean(map(signals.d[90880:], #^2))/steadyMSE) > 25']
  lesson: listen#an-echo-on-a-call
  tries:
    - try: Cut the filter to {{256 = experiment.taps}} taps
      set: {taps: 256}
      slider: taps
      result: The room rings for longer than the filter remembers, so {{17 = dB(steadyMSE/before.steadyMSE)}} dB more of the echo is left.

tone-in-noise:
  about: Only a steady tone can be predicted far ahead, so the prediction, y, lifts it out of the speech.
  facts: ['snr.gain > 10']
  lesson: listen#a-tone-with-no-reference-at-all
  tries:
    - try: Predict just one sample ahead
      set: {scenario.delay: 1}
      result: So near ahead the speech can be predicted too, and it comes through in y with the tone.
      facts: ['cleanMSE > 5*before.cleanMSE']

sunspots:
  about: Each year's count of sunspots is predicted, as y, from the nine years before it.
  facts: ['experiment.taps == 9', 'all(filters, .steadyMSE < desiredPower/2)']
  lesson: spread#a-test-bench-prediction
  tries:
    - try: Use last year alone
      set: {taps: 1}
      slider: taps
      result: One year cannot tell a rise from a fall, so the least error is more than twice as large.
      facts: ['jmin > 2*before.jmin']

train-then-decide:
  about: After {{500 = experiment.scenario.training}} known symbols the equaliser trusts its own decisions, and keeps all 16 points apart.
  facts: ['all(filters, .symbolErrorRate == 0)']
  lesson: receivers#trust-your-own-decisions
  tries:
    - try: Train on only {{20 = experiment.scenario.training}} symbols
      set: {scenario.training: 20}
      result: The first decisions are poor, so the equaliser learns from its own mistakes, and most symbols stay wrong.
      facts: ['all(filters, .symbolErrorRate > 0.5)']

qam-256:
  about: With 256 points the clusters nearly touch, and {{0.8 = 100*symbolErrorRate}}% of the symbols are read wrongly.
  lesson: receivers#what-more-bits-cost
  tries:
    - try: Raise the SNR to {{40 = experiment.scenario.snr}} dB
      set: {scenario.snr: 40}
      result: The clusters shrink apart, and no symbol is wrong.
      facts: ['symbolErrorRate == 0']

symbol-errors:
  about: Errors fall steeply as the SNR rises, and each larger set of symbols needs more SNR to do as well.
  facts:
    - let rates = map(filter(sweep, .experiment.scenario.symbols == "qpsk"), .symbolErrorRate); rates[10] < rates[0]/100
    - let rates = map(filter(sweep, .experiment.scenario.snr == 20), .symbolErrorRate); all(1..3, rates[#] > rates[# - 1])
  lesson: receivers#what-more-bits-cost
  tries:
    - try: Take away the channel's smear
      set: {scenario.channel: [1]}
      result: With no dip in the channel to make up for, the equaliser boosts less noise, and there are fewer errors.
      facts: ['sum(map(sweep, .symbolErrorRate)) < sum(map(before.sweep, .symbolErrorRate))']

decision-feedback:
  about: One equaliser also subtracts the echoes of symbols already decided, but on this channel both cope.
  facts: ['all(filters, .symbolErrorRate < 0.001)']
  lesson: receivers#subtract-what-you-have-decided
  tries:
    - try: Lower the SNR to {{20 = experiment.scenario.snr}} dB
      set: {scenario.snr: 20}
      result: The 64 clusters run together. Wrong decisions are fed back and learnt from, and many symbols are lost.
      facts: ['symbolErrorRate > 0.1']

channel-null:
  about: This channel all but erases one frequency, which a linear equaliser cannot restore, so feedback does {{7 = dB(filters[1].steadyMSE/steadyMSE)}} dB better.
  lesson: receivers#subtract-what-you-have-decided
  tries:
    - try: Use a channel with no null
      set: {scenario.channel: [0.2, 0.96, 0.2]}
      result: The linear equaliser now does about as well, so feedback has little to add.
      facts: ['abs(dB(filters[1].steadyMSE/steadyMSE)) < 1']

blind:
  about: With no training at all, the filter only pushes its output towards one size, and the four symbols appear.
  facts: ['symbolErrorRate == 0']
  lesson: receivers#no-training-at-all
  tries:
    - try: Take a fifth of the step
      set: {filters.0.mu: 0.0002}
      slider: step
      result: It takes about five times as long to clear the interference.
      facts: ['abs(trace.n[int(reach(trace.isi, 0.01))]/trace.n[int(reach(before.trace.isi, 0.01))] - 5) < 1']

blind-qam:
  about: These 16 symbols are not all of one size, yet the blind rule still sorts them out, given a short step and time.
  facts: [settled, 'symbolErrorRate == 0']
  lesson: receivers#no-training-at-all
  tries:
    - try: Take three times the step
      set: {filters.0.mu: 0.0006}
      slider: step
      result: It is quicker, but the clusters blur, since this rule's error is not zero even at the right weights.
      facts: ['reach(trace.isi, 0.1) < reach(before.trace.isi, 0.1)', 'steadyMSE > 2*before.steadyMSE']

complex-correntropy:
  about: Two filters equalise a complex channel to about the same error, and RLS gets there first.
  facts: ['abs(dB(steadyMSE/filters[1].steadyMSE)) < 0.3', 'reach(filters[1].mse, 2*jmin) < reach(mse, 2*jmin)']
  lesson: equaliser#complex-symbols
  tries:
    - try: Narrow the correntropy's kernel
      set: {filters.0.sigma: 0.4}
      result: It now takes its own large first errors for outliers, and ignores them, so it is slow to start.
      facts: ['reach(mse, 2*jmin) > 2*reach(before.mse, 2*jmin)']

equaliser-zeros:
  about: An FIR equaliser cannot put poles on the channel's zeros, so it imitates each pole with a ring of zeros.
  facts: ['receiver.isi < 0.001']
  lesson: equaliser#undo-the-smear
  tries:
    - try: Cut the equaliser to {{3 = experiment.taps}} taps
      set: {taps: 3, scenario.delay: 3}
      slider: taps
      result: Two zeros are a poor imitation, so the combined response is no longer one clean spike.
      facts: ['receiver.isi > 30*before.receiver.isi']

hum:
  about: The filter shapes a sample of the hum, x, to match the hum in d, and subtracts it to leave the signal, e.
  facts: ['snr.gain > 25']
  lesson: listen#when-the-error-is-the-answer
  tries:
    - try: Use only one tap
      set: {taps: 1}
      slider: taps
      result: One tap can scale the hum but cannot shift its phase, so some of it stays in e.
      facts: ['cleanMSE > 50*before.cleanMSE']

echo:
  about: Two filters learn an echo's path from a coloured sound, and affine projection, APA, gets there long before NLMS.
  facts: ['reach(filters[1].mse, 3*jmin) < reach(mse, 3*jmin)/2']
  lesson: listen#an-echo-on-a-call
  tries:
    - try: Cut the filters to {{32 = experiment.taps}} taps
      set: {taps: 32}
      slider: taps
      result: The last reflection comes too late for the filters to reach, so it stays, and the error rises.
      facts: ['all(0..1, filters[#].steadyMSE > 5*before.filters[#].steadyMSE)']

line-enhancer:
  about: A tone can be predicted and white noise cannot, so the predictor becomes a narrow filter, and y is the tone.
  facts: ['snr.gain > 10']
  lesson: listen#a-tone-with-no-reference-at-all
  tries:
    - try: Cut the filter to {{8 = experiment.taps}} taps
      set: {taps: 8}
      slider: taps
      result: The pass-band is wider, so more noise comes through, and y is {{6 = dB(cleanMSE/before.cleanMSE)}} dB further from the clean tone.

chirp:
  about: A tone glides upwards through noise, and the filter's pass-band follows it, so y has less of the noise.
  facts: ['snr.gain > 2']
  lesson: rls#lag-against-noise
  tries:
    - try: Take a hundredth of the step
      set: {filters.0.mu: 0.003}
      slider: step
      result: The filter can no longer keep up with the tone, and loses much of it.
      facts: ['cleanMSE > 5*before.cleanMSE']

signal-leak:
  about: Some of the signal leaks into the noise reference, so the filter cancels a little of the signal too.
  facts: ['jmin < 0.9*0.5']
  lesson: listen#when-the-error-is-the-answer
  tries:
    - try: Leak five times as much
      set: {scenario.crosstalk: 0.5}
      result: The error is smaller, but that is bad news. It is the signal that has gone, and the SNR is {{8 = before.snr.out - snr.out}} dB worse.
      facts: ['steadyMSE < before.steadyMSE']

snr-inversion:
  about: The more of the signal leaks into the reference, the lower the error, but the worse the SNR that comes out.
  facts: ['all(1..4, sweep[#].steadyMSE < sweep[# - 1].steadyMSE && sweep[#].snr.out < sweep[# - 1].snr.out)']
  lesson: listen#when-the-error-is-the-answer
  tries:
    - try: Make the signal four times as strong
      set: {scenario.signal: 4}
      result: The SNR that comes out is worse, since it is the inverse of the SNR in the reference.
      facts: ['all(0..4, sweep[#].snr.out < before.sweep[#].snr.out - 3)', 'all(sweep, abs(.snr.out + dB(4*.experiment.scenario.crosstalk^2)) < 3)']

two-references:
  about: Two references carry the interfering tone, a quarter-turn apart, but their own noise stops the filter cancelling it all.
  facts: ['jmin > 1.5']
  lesson: listen#mains-hum-on-a-heartbeat
  tries:
    - try: Take the noise out of the references
      set: {scenario.references.0.noise: 0, scenario.references.1.noise: 0}
      result: The first weight now goes to {{1 = weights[0]}}, the tone is cancelled, and Jmin is just the signal's power.
      facts: ['abs(jmin - 1) < 1e-6']

mvdr:
  about: The array holds its gain towards the wanted signal and makes its output least, which puts a null on the interferer.
  facts: ['steadyMSE < 11.5']
  lesson: stability#where-the-theory-is-exact
  tries:
    - try: Aim it {{5 = -experiment.scenario.look}}° off the signal
      set: {scenario.look: -5}
      result: The array now takes the wanted signal for an interferer too, and cancels much of it.
      facts: ['steadyMSE < before.steadyMSE/2']

frost:
  about: Twenty antennas hold their gain towards 80°, while LMS adapts the rest of the beam against two interferers.
  facts: ['abs(steadyMSE - 1) < 0.03']
  lesson: stability#where-the-theory-is-exact
  tries:
    - try: Take a tenth of the step
      set: {filters.0.mu: 0.00025}
      slider: step
      result: The wanted signal shakes the weights less, and the weight error ends {{9 = dB(last(before.trace.weightError)/last(trace.weightError))}} dB lower.

anc-engine:
  about: A loudspeaker learns to play the opposite of an engine's three tones, and the drone at the microphone, e, dies away.
  facts: ['dB(desiredPower/steadyMSE) > 25']
  lesson: air#silence-from-more-sound
  tries:
    - try: Misjudge the loudspeaker's delay
      set: {scenario.delayError: 3}
      result: Three samples turn the highest tone by more than 90°, so the filter now makes that tone louder.
      facts: ['!(steadyMSE < desiredPower)']

anc-plain-lms:
  about: The loudspeaker's sound arrives late, which the filtered-x rules allow for, while plain LMS ignores it and diverges.
  facts: ['all(filters[:2], .settled)', 'filters[2].steadyMSE > 1000']
  lesson: air#filter-the-reference-too
  tries:
    - try: Take away the loudspeaker's delay
      set: {scenario.secondary: [1]}
      result: With nothing between the filter and the microphone, plain LMS is the same as filtered-x, and it works.
      facts: ['filters[2].settled', 'abs(filters[2].steadyMSE/steadyMSE - 1) < 1e-6']

anc-phase:
  about: The more the filter misjudges the phase of its loudspeaker, the wider it spirals, and past 90° it diverges.
  facts: ['map(sweep, .settled) == [true, true, true, false]', 'sweep[3].steadyMSE > 100']
  lesson: air#how-good-must-the-estimate-be
  tries:
    - try: Take a quarter of the step
      set: {filters.0.mu: 0.005}
      slider: step
      result: All four are slower, but the one at 100° still grows. No step is short enough for it.
      facts: ['sweep[3].steadyMSE > 3*sweep[3].mse[0]', 'all(sweep[:3], .steadyMSE < .mse[0])']

anc-long:
  about: Behind a long path the filter hears each change late, so even a modest step, the third here, diverges.
  facts: ['map(filters, .divergedRuns > 0) == [false, false, true]']
  lesson: air#the-race-against-the-noise
  tries:
    - try: Cut the third step to under a third
      set: {filters.2.mu: 0.015}
      result: It no longer diverges. The delay in the path, and not the usual limit of 2, is what bounds the step.
      facts: ['filters[2].divergedRuns == 0', 'filters[2].steadyMSE < desiredPower/10']

kwong:
  about: Kwong's step follows the size of the error, so it starts as fast as the long step, and ends as low as the short one.
  facts: ['reach(filters[2].mse, 2*jmin) < 2*reach(mse, 2*jmin)', 'filters[2].steadyMSE < 1.01*filters[1].steadyMSE']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Add thirty times the noise
      set: {scenario.noise: 0.3}
      result: The rule mistakes noise for error, and keeps its step long, so it ends no better than the long step does.
      facts: ['abs(filters[2].steadyMSE/steadyMSE - 1) < 0.02']

mathews:
  about: Both start with too short a step, but Mathews–Xie lengthens its own while the slopes agree, and arrives far sooner.
  facts: ['reach(filters[1].mse, 2*jmin) < reach(mse, 2*jmin)/5']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Stop its step from adapting
      set: {filters.1.rho: 0, filters.1.muMin: 0.001}
      result: The step stays where it began, and the rule is plain LMS again.
      facts: ['abs(filters[1].steadyMSE/steadyMSE - 1) < 1e-6']

ang:
  about: All three start with a long step, and Ang–Farhang, which smooths the slopes, shortens its own soonest.
  facts: ['all(filters[:2], last(.trace.weightError) > 2*last(filters[2].trace.weightError))']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Turn its smoothing off
      set: {filters.2.alpha: 0}
      result: Its curves now lie on those of Mathews–Xie, since the smoothing is all that sets them apart.
      facts: ['abs(filters[2].steadyMSE/filters[1].steadyMSE - 1) < 1e-6']

benveniste:
  about: On a drifting plant, Benveniste's rule starts with too long a step, and finds its own way to the better one.
  facts: ['abs(filters[2].steadyMSE/filters[1].steadyMSE - 1) < 0.01', 'filters[2].steadyMSE < 0.95*steadyMSE']
  lesson: rls#lag-against-noise
  tries:
    - try: Drift thirty times as much
      set: {scenario.drift: 0.0003}
      result: The long step is now the better one, and the rule stays near it, without being told.
      facts: ['abs(filters[2].steadyMSE/steadyMSE - 1) < 0.02', 'steadyMSE < 0.8*filters[1].steadyMSE']

set-membership:
  about: This NLMS updates only when the error passes a bound, so it rests at most samples, and ends lower.
  facts: ['count(filters[1].firstRun.e, #^2 > 5*jmin) < 0.15*experiment.samples', 'filters[1].steadyMSE < steadyMSE']
  lesson: nlms#how-large-can-its-step-be
  tries:
    - try: Set the bound far below the noise
      set: {filters.1.gamma: 0.005}
      result: Nearly every sample now causes an update, and it jitters almost as much as plain NLMS.
      facts: ['count(filters[1].firstRun.e, abs(#) > 0.005) > 0.9*experiment.samples', 'abs(dB(filters[1].steadyMSE/steadyMSE)) < 0.5']

lmf:
  about: This noise is always ±1, never large, and there the cube of the error, LMF, finds the weights better than LMS.
  facts: ['last(filters[1].trace.weightError) < last(trace.weightError)/5']
  lesson: invent#nothing-is-free
  tries:
    - try: Make the noise Gaussian
      set: {scenario.noise.law: gaussian}
      result: Now and then the noise is large, and its cube throws the weights about, so LMS is the better one.
      facts: ['!(last(filters[1].trace.weightError) < last(trace.weightError))']

correntropy:
  about: Rare impulses of noise knock the weights of LMS about, while correntropy ignores any very large error.
  facts: ['last(filters[1].trace.weightError) < last(trace.weightError)/5']
  lesson: invent#noise-that-comes-in-clicks
  tries:
    - try: Make the noise Gaussian
      set: {scenario.noise.law: gaussian}
      result: With no impulses to ignore, the two filters do much the same.
      facts: ['abs(dB(last(filters[1].trace.weightError)/last(trace.weightError))) < 1']

proportionate:
  about: Only four of these 64 taps matter, so IPNLMS, which gives large taps longer steps, finds them sooner.
  facts: ['count(weights, abs(#) > 1e-9) == 4', 'reach(filters[1].mse, 0.01) < reach(mse, 0.01)/2']
  lesson: invent#a-plant-that-is-mostly-zeros
  tries:
    - try: Give every tap the same step
      set: {filters.1.alpha: -1}
      result: Its lead is gone, since with equal steps it is plain NLMS.
      facts: ['abs(reach(filters[1].mse, 0.01)/reach(mse, 0.01) - 1) < 0.03']

zero-attracting:
  about: Most of this plant's taps are zero, so a slight pull towards zero quietens them, and lowers the weight error.
  facts: ['last(filters[1].trace.weightError) < 0.7*last(trace.weightError)']
  lesson: invent#a-plant-that-is-mostly-zeros
  tries:
    - try: Pull ten times as hard
      set: {filters.1.rho: 0.003}
      result: The two real taps are now pulled short as well, and plain LMS does better.
      facts: ['filters[1].meanWeights[4] < 0.9', 'last(filters[1].trace.weightError) > 5*last(trace.weightError)']

lms-newton:
  about: LMS follows the slope into the valley and along it, while LMS/Newton knows R, and aims straight for the bottom.
  facts: ['angle([0, 0], filters[1].trace.mean[5], weights) < 5', 'angle([0, 0], trace.mean[5], weights) > 30']
  lesson: transforms#a-step-for-each-mode
  tries:
    - try: Make the input white
      set: {scenario.input.spread: 1}
      slider: spread
      result: In a round bowl the slope already points at the bottom, so the two filters are the same.
      facts: ['distance(firstRun.weights, filters[1].firstRun.weights) < 1e-4']

newton-tone:
  about: Two taps turn a noisy sine into a cosine. The bowl is a narrow valley, and LMS/Newton gets down it sooner than LMS.
  facts: ['spread > 10', 'mean(filters[1].mse[20:60]) < 0.6*mean(mse[20:60])']
  lesson: transforms#a-step-for-each-mode
  tries:
    - try: Make the input noisier
      set: {scenario.references.0.noise: 0.1}
      result: The noise adds to both eigenvalues, so the valley widens, but its floor rises.
      facts: ['spread < before.spread/2', 'jmin > 2*before.jmin']

dct-lms:
  about: DCT-LMS splits a coloured input by frequency, and gives each part its own step, so it outruns NLMS.
  facts: ['reach(filters[1].mse, 2*jmin) < reach(mse, 2*jmin)/2']
  lesson: transforms#guess-the-modes
  tries:
    - try: Make the input white
      set: {scenario.input: {}}
      result: Every frequency now has the same power, so there is nothing to even out, and the two keep pace.
      facts: ['abs(reach(filters[1].mse, 2*jmin)/reach(mse, 2*jmin) - 1) < 0.2']

dft-lms:
  about: On a low-pass input, DCT-LMS and DFT-LMS measure the powers that LMS/Newton is told, and all three outrun LMS.
  facts: ['all(filters[1:], reach(#.mse, 2*jmin) < reach(mse, 2*jmin)/2)']
  lesson: transforms#guess-the-modes
  tries:
    - try: Stop DFT-LMS from measuring the powers
      set: {filters.3.beta: 1}
      result: Every frequency then has the same step, and it is as slow as LMS. The transform alone gains nothing.
      facts: ['abs(reach(filters[3].mse, 2*jmin)/reach(mse, 2*jmin) - 1) < 0.2']

frequency-domain:
  about: Working on blocks by FFT, with a step for each frequency, FD-LMS learns sooner than NLMS, and multiplies less.
  facts: ['reach(filters[1].mse, 2*jmin) < reach(mse, 2*jmin)', 'filters[1].multiplications < multiplications']
  lesson: transforms#both-at-once
  tries:
    - try: Make the input white
      set: {scenario.input: {}}
      result: Most of its lead in speed is gone, since that came from evening out the spectrum. It still costs less.
      facts: ['reach(mse, 2*jmin) - reach(filters[1].mse, 2*jmin) < (reach(before.mse, 2*jmin) - reach(before.filters[1].mse, 2*jmin))/4', 'filters[1].multiplications < multiplications']

long-room:
  about: FD-LMS learns 1500 taps of a simulated room while LMS is still far from them, and multiplies less.
  facts: ['filters[1].steadyMSE < 2*jmin', 'steadyMSE > 20*jmin', 'filters[1].multiplications < multiplications']
  lesson: transforms#both-at-once
  tries:
    - try: Make the input white
      set: {scenario.input: {}}
      result: LMS now reaches the floor too. It was the colour of the input that held it back.
      facts: ['steadyMSE < 2*jmin']

lattice:
  about: The lattice takes the correlation out of its input, stage by stage, so it settles while NLMS still crawls.
  facts: ['filters[1].steadyMSE < 1.15*jmin', 'steadyMSE > 1.3*jmin']
  lesson: nlms#what-it-does-not-cure
  tries:
    - try: Make the input white
      set: {scenario.input: {}}
      result: There is no correlation left to take out, and plain NLMS does as well.
      facts: ['steadyMSE < 1.02*filters[1].steadyMSE']

sliding-window:
  about: After the plant jumps, RLS forgets the old one gradually, but a window is rid of it in just {{100 = experiment.filters[1].window}} samples.
  facts: ['filters[1].mse[500] < 2*jmin', 'mse[500] > 100*jmin']
  lesson: rls#when-the-plant-changes
  tries:
    - try: Cut the window to {{15 = experiment.filters[1].window}} samples
      set: {filters.1.window: 15}
      result: It recovers in 15 samples, but averages less noise away, so it settles higher.
      facts: ['filters[1].mse[415] < 2*jmin', 'filters[1].steadyMSE > 1.2*before.filters[1].steadyMSE']

kalman:
  about: The Kalman filter is told how much the plant drifts, and tracks it better than LMS or RLS.
  facts: ['all(filters[:2], .steadyMSE > filters[2].steadyMSE)']
  lesson: rls#lag-against-noise
  tries:
    - try: Tell it that the plant stands still
      set: {filters.2.q: 0}
      result: It trusts its old estimates more and more, falls behind the plant, and ends as the worst of the three.
      facts: ['all(filters[:2], .steadyMSE < filters[2].steadyMSE)']

iir:
  about: Two taps cannot copy this ringing plant, but an IIR filter can, by feeding back its own output.
  facts: ['filters[1].steadyMSE < 0.013', 'steadyMSE > 0.8']
  lesson: wiener#nothing-left-to-explain
  tries:
    - try: Give both filters {{24 = experiment.taps}} taps
      set: {taps: 24}
      slider: taps
      result: With enough taps to hold the whole ringing, plain NLMS copies the plant too.
      facts: ['steadyMSE < 0.012']

volterra:
  about: This signal looks random, but it follows a rule with a square in it, which only the Volterra filter can learn.
  facts: ['filters[1].steadyMSE < steadyMSE/10000']
  lesson: invent#a-rule-is-one-line
  tries:
    - try: Let it see only the last sample
      set: {taps: 1}
      slider: taps
      result: The rule uses the last two samples, so with one of them hidden, much of the error comes back.
      facts: ['filters[1].steadyMSE > 1000*before.filters[1].steadyMSE']

time-constants:
  about: On a log scale each mode is a straight line, and the slower takes {{5.5 = max(theory.timeConstants)}} steps to fall by a factor of e.
  lesson: modes#time-constants-and-the-learning-curve
  tries:
    - try: Halve the step
      set: {filters.0.mu: 0.08333333333333333}
      slider: step
      result: Both time constants roughly double, and the slower is now {{11.5 = max(theory.timeConstants)}} steps.
      facts: ['all(0..1, abs(theory.timeConstants[#]/before.theory.timeConstants[#] - 2) < 0.5)']

weight-drift:
  about: The weights of LMS creep in directions that this narrow band hardly probes, but a leak holds them still.
  facts:
    - spread > 1e5
    - distance(trace.mean[250], meanWeights) > 10*distance(filters[1].trace.mean[250], filters[1].meanWeights)
  lesson: rls#forgetting-in-lms-leakage
  tries:
    - try: Run ten times as long
      set: {samples: 20000}
      view: {ranges: []}
      result: The weights of plain LMS go on growing, while the leaky ones stay where they were.
      facts:
        - distance(meanWeights, [0, 0, 0, 0]) > 1.2*distance(before.meanWeights, [0, 0, 0, 0])
        - distance(filters[1].meanWeights, before.filters[1].meanWeights) < 0.05

variable-steps:
  about: Three rules lengthen their own steps while the error is large, so they arrive well before the short fixed step.
  facts: ['all(filters[2:], reach(.trace.weightError, 0.05) < reach(trace.weightError, 0.05)/3)']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Show a single run
      view: {firstRun: true}
      result: The mean hid the jitter. The long fixed step keeps jittering, more than the three rules do.
      facts: ['all(filters[2:], mean(filters[1].trace.weightError[400:]) > 1.5*mean(.trace.weightError[400:]))']

weight-spectra:
  about: The error e has a flat spectrum, but the weights wander slowly, so their errors lie at low frequencies.
  facts:
    - abs(mean(map(2000..3999, firstRun.e[#]*firstRun.e[# - 1]))) < 0.1*jmin
    - min(theory.timeConstants) > 10
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Take a fifth of the step
      set: {filters.0.mu: 0.01}
      slider: step
      result: The weights wander less and more slowly, while the level of e hardly changes.
      facts: ['last(trace.weightError) < last(before.trace.weightError)/4', 'abs(dB(steadyMSE/before.steadyMSE)) < 0.3']

moving-plant:
  about: Of two windows that follow a moving plant, the longer is smoother, but lags more when the plant moves fast.
  facts: ['filters[1].trace.weightError[35] > 2*trace.weightError[35]', 'min(filters[1].trace.weightError) < min(trace.weightError)']
  lesson: rls#lag-against-noise
  tries:
    - try: Stretch the longer window to {{200 = experiment.filters[1].window}}
      set: {filters.1.window: 200}
      result: It now trails far behind the swinging tap, and its error is much the larger.
      facts: ['mean(filters[1].trace.weightError[250:]) > 5*mean(trace.weightError[250:])']

markov-plant:
  about: Every tap of this plant wanders quickly, so most of the error is lag, and the longer step does better.
  facts: ['steadyMSE < filters[1].steadyMSE/2', 'misadjustment > 5']
  lesson: rls#lag-against-noise
  tries:
    - try: Wander a thousandth as much
      set: {scenario.drift: 0.000001}
      result: There is little lag left, so jitter matters more, and the shorter step does better.
      facts: ['filters[1].steadyMSE < steadyMSE']

clear-and-freeze:
  about: Frozen weights do well until the plant changes; released, they learn it; and cleared, they start again.
  facts: ['mse[1600] < 3*jmin', 'mse[2200] > 50*jmin', 'mse[3400] < 3*jmin', 'mse[3500] > 50*jmin', settled]
  lesson: rls#when-the-plant-changes
  tries:
    - try: Never freeze or clear the weights
      set: {events: [{at: 1700, parameter: scenario.feedback, value: [-0.7]}]}
      result: The filter starts on the new plant at once, and has learnt it by the time that it would have been released.
      facts: ['mean(mse[2300:2350]) < 3*jmin']

eeg-hum:
  about: The line at 50 Hz is mains hum in a synthetic EEG, and in e it soon fades, while the rhythm at 10 Hz stays.
  facts: ['snr.gain > 20']
  lesson: listen#mains-hum-on-a-heartbeat
  tries:
    - try: Take a hundred times the step
      set: {filters.0.mu: 0.02}
      slider: step
      result: The hum goes at once, but the notch is so wide that it takes some of the EEG with it.
      facts: ['cleanMSE > 10*before.cleanMSE']

homework-descent:
  about: Of four step sizes, two glide in, the third zigzags just within the limit, and the fourth, just past it, diverges.
  facts: ['all(filters[:3], last(.mse) < 1.2*jmin)', 'last(filters[3].mse) > mse[0]']
  lesson: modes#the-bound
  tries:
    - try: Put the fourth exactly on the limit
      set: {filters.3.mu: 0.6666666666666666}
      result: It jumps between the valley's two walls for ever, and its error neither falls to Jmin nor grows.
      facts: ['abs(filters[3].mse[39] - filters[3].mse[20]) < 1e-6', 'last(filters[3].mse) > 2*jmin']

homework-lucky-start:
  about: The step is past its limit, but the start has none of the unstable mode, so all is well until rounding adds some.
  facts: ['mse[20] < 1.0001*jmin', 'divergedAt > 50']
  lesson: modes#the-bound
  tries:
    - try: Move the start by a hair
      set: {start: [5.67, -2.33]}
      result: A trace of the unstable mode doubles at every step, and the descent diverges by n = {{30 = divergedAt}}.

homework-predictor:
  about: Two filters learn the same two-tap predictor, and the longer step arrives sooner, and jitters more.
  facts: ['reach(filters[1].mse, 1.2*jmin) < reach(mse, 1.2*jmin)', 'filters[1].misadjustment > 3*misadjustment']
  lesson: misadjustment#the-price-of-jitter
  tries:
    - try: Give them {{3 = experiment.taps}} taps
      set: {taps: 3}
      slider: taps
      result: The new weight stays near zero. It predicts nothing more, and its jitter adds to the error.
      facts: ['abs(jmin - before.jmin) < 1e-9', 'all(meanWeights[2:], abs(#) < 0.03)', 'filters[1].misadjustment > 1.3*before.filters[1].misadjustment']

homework-estimates:
  about: Descent on an R and p estimated from 10, 100 or 1000 samples is only as good as they are, while LMS keeps learning.
  facts: ['filters[1].steadyMSE > 2*steadyMSE', 'all(2..3, filters[#].steadyMSE < filters[# - 1].steadyMSE)']
  lesson: wiener#from-data
  tries:
    - try: Give the first estimate {{30 = experiment.filters[1].estimateFrom}} samples
      set: {filters.1.estimateFrom: 30}
      result: Its error falls from {{214 = 100*before.filters[1].misadjustment}}% above Jmin to {{13 = 100*filters[1].misadjustment}}%.

homework-channels:
  about: The first channel has a spread χ of {{8 = sweep[0].spread}} and the others nearly 1, so LMS is slowest on the first.
  facts: ['all(sweep[1:], .spread < 1.3 && reach(.mse, 2*.jmin) < reach(sweep[0].mse, 2*sweep[0].jmin))']
  lesson: equaliser#the-channel-sets-the-spread
  tries:
    - try: Show RLS in place of LMS
      view: {focus: 2}
      result: RLS learns all three channels about equally fast.
      facts: ['all(sweep, reach(.filters[2].mse, 2*.jmin) in 30..70)']

homework-enhancer:
  about: This noise is correlated over two samples, so the tone comes out cleanest once the delay is 3 or more.
  facts: ['all(sweep[2:], .cleanMSE < 0.6*min(sweep[0].cleanMSE, sweep[1].cleanMSE))']
  lesson: listen#a-tone-with-no-reference-at-all
  tries:
    - try: Make the noise white
      set: {scenario.input.ma: [1]}
      result: White noise cannot be predicted even one sample ahead, so every delay does about equally well.
      facts: ['max(map(sweep, .cleanMSE)) < 1.1*min(map(sweep, .cleanMSE))']

enhancer-delays:
  about: The gap from the clean tone is least at a delay of about 3, just past the noise's memory, and with the fewest taps.
  facts: ['sortBy(sweep, .cleanMSE)[0].experiment.taps == 5', 'sortBy(sweep, .cleanMSE)[0].experiment.scenario.delay in 3..5']
  lesson: listen#a-tone-with-no-reference-at-all
  tries:
    - try: Take a tenth of the step
      set: {filters.0.mu: 0.001}
      slider: step
      result: With less jitter in each weight, more taps now help, and the shortest filter is no longer the best.
      facts: ['sortBy(sweep, .cleanMSE)[0].experiment.taps > 5']

homework-canceller:
  about: Given a reference for the noise, the filter learns the noise's path, and e is the tone, {{21 = snr.gain}} dB cleaner.
  lesson: listen#when-the-error-is-the-answer
  tries:
    - try: Cut the filter to {{2 = experiment.taps}} taps
      set: {taps: 2}
      slider: taps
      result: The path's third tap is out of reach, so its share of the noise stays, and the gain is only {{7 = snr.gain}} dB.

homework-leakage:
  about: The tone has moved, but plain LMS still passes the old frequency, which only the leaky filter forgets.
  facts:
    - distance(meanWeights, weights) > 5*distance(filters[1].meanWeights, weights)
  lesson: rls#forgetting-in-lms-leakage
  tries:
    - try: Add some white noise
      set: {scenario.input.power: 2}
      result: Noise now comes through the old pass-band and costs error, so plain LMS starts to close it too.
      facts: ['distance(meanWeights, weights) < distance(before.meanWeights, before.weights)/2']
