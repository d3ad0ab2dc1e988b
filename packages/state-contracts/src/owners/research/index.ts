export {
  type PageRead,
  pageRead,
  type ResearchJob,
  researchJob,
  type SearchMade,
  searchMade,
} from './run.js';
