export { type CalendarEntry, calendar, chosenEvents, type Occurrence, occurrence } from './calendar.js';
export { type Contact, contacts } from './contacts.js';
export { type ListItem, listItem, lists, openList, type TaskList } from './lists.js';
export {
  chosenDraft,
  chosenMail,
  type Mail,
  mail,
  mailbox,
  type Outgoing,
  outgoing,
  shownMail,
} from './mail.js';
