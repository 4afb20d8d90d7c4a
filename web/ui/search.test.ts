import assert from 'node:assert/strict';
import { test } from 'node:test';
import { matches } from './search.ts';

test('a search finds every word, however it is spelt', () => {
  const text = 'An equaliser by DCT-LMS, on coloured input at μ = 0.1';
  for (const query of ['', ' lms  EQUAL ', 'equalizer', 'colored', 'dct lms', 'dct–lms', 'mu', 'μ']) {
    assert.ok(matches(query, text), query);
  }
  for (const query of ['rls', 'lms rls', '.*', '[']) assert.ok(!matches(query, text), query);
});

test('a search ignores endings, and looks only at the starts of words', () => {
  const text = 'Two weights cancel noise (in one step)';
  for (const query of ['noise cancelling', 'cancellation', 'cancellers', 'steps', 'weighted', '(in', 'in']) {
    assert.ok(matches(query, text), query);
  }
  for (const query of ['eight', 'ing', 'noises off']) assert.ok(!matches(query, text), query);
});

test('any word for divergence finds the others', () => {
  for (const query of ['diverge', 'divergence', 'diverging', 'blow up', 'unstable']) {
    for (const text of ['LMS blows up', 'it is unstable', 'it diverges']) assert.ok(matches(query, text), query);
    assert.ok(!matches(query, 'LMS converges'), query);
  }
});
