/** NumPy files and raw files, which all ranks read and write together. */
package dev.tutti.toolkit.file;
