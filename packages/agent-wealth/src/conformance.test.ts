import { checkConformance } from '@baton/kit/testing';
import { it } from 'vitest';
import { createWealthAgent } from './index.js';

it('conforms', () => checkConformance(createWealthAgent()));
