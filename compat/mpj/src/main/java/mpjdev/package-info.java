/** What programs name of MPJ Express's device layer. */
package mpjdev;
