import { checkConformance } from '@baton/kit/testing';
import { it } from 'vitest';
import { createDocAgent } from './index.js';

it('conforms', () => checkConformance(createDocAgent()));
