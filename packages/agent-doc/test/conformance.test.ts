import { checkConformance } from '@baton/kit/testing';
import { it } from 'vitest';
import { createDocAgent } from '../src/index.js';

it('conforms', () => checkConformance(createDocAgent()));
