/** Each line holds words that people use for one thing. */
const ALIKE = `dentist dental
  doctor doc dr gp
  haircut hair hairdresser barber
  mum mom mother mam
  dad father
  work shift
  exam test
  class lesson course
  gym workout
  birthday bday
  vet veterinarian
  checkup check
  football footy soccer
  holiday vacation
  flight fly
  parcel package delivery
  invoice bill
  call ring phone rang rung
  pay paid
  send sent
  take took taken
  write wrote written
  feed fed
  make made`
  .split('\n')
  .map((line) => line.trim().split(' '));

/** A word without its ending, so that "booked", "booking" and "books" meet. */
const stemOf = (word: string): string =>
  word
    .replace(/(?<=..)ies$/, 'y')
    .replace(/(?<=...)(?:ing|ed)$|(?<=ch|sh|x|ss|to)es$|(?<=..[^s])s$/, '')
    .replace(/(?<=..)([^ls])\1$/, '$1')
    .replace(/(?<=....)e$/, '');

const SENSES = new Map(ALIKE.flatMap((words) => words.map((word) => [stemOf(word), words[0] as string])));

/** The same for all forms of a word in lower case, and for other words of its meaning. */
export const senseOf = (word: string): string => SENSES.get(stemOf(word)) ?? stemOf(word);
