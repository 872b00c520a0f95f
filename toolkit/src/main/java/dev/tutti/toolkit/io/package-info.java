/** The bytes of array files: their headers, each rank's part of them, and their checksums. */
package dev.tutti.toolkit.io;
