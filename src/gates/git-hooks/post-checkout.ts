export { postCheckout } from './checkout.ts';
