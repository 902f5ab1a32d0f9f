export { shWord } from '../files/template.ts';
