title: My course on adaptive filters
convention: 2mu
lessons: [handout]
presets: [my-data, marble]
decks: [first-lecture]
macros:
  \wopt: \mathbf{w}_{\text{opt}}
  \norm: '\left\lVert #1 \right\rVert'
