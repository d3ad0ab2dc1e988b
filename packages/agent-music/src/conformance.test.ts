import { checkConformance } from '@baton/kit/testing';
import { it } from 'vitest';
import { createMusicAgent } from './index.js';

it('conforms', () => checkConformance(createMusicAgent()));
