/** Plans that move items between ranks: made once, collectively, and run many times. */
package dev.tutti.index;
