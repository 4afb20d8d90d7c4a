import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { LoadedMark } from '../net/message.ts';
import type { FilterInfo } from '../net/protocol.gen.ts';
import { filterEntries } from './caption.ts';

test('a filter that a mark names gets no second key', () => {
  const filters = [
    { name: 'LMS', style: 'f1' },
    { name: 'RLS', style: 'f3' },
  ] as FilterInfo[];
  const marks = [{ style: 'f1', legend: 'LMS' }, { style: 'f3' }] as LoadedMark[];
  const names = filterEntries(filters, marks).map(([name]) => name);
  assert.deepEqual(names, ['RLS']);
});
