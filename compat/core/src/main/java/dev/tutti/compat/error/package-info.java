/** Error classes and error handlers. */
package dev.tutti.compat.error;
