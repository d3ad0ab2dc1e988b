import { checkConformance } from '@baton/kit/testing';
import { it } from 'vitest';
import { createResearchAgent } from '../src/index.js';

it('conforms', () => checkConformance(createResearchAgent()));
