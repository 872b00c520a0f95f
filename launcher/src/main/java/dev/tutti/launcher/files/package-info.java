/** The job directory, and the files through which ranks report to their launcher. */
package dev.tutti.launcher.files;
