# Each step shows a preset, or a lesson's figure as LESSON/FIGURE.
title: My first lecture
steps:
  - from: handout/bowl
    caption: Steepest descent converges if $\mu$ is below a limit that $\lmax$ sets.
  - from: handout/long
    caption: What if the step is longer?
  - from: my-data
    caption: LMS needs neither $\R$ nor $\p$.
