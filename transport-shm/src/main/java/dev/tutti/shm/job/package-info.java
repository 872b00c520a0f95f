/** What the launcher and all ranks of a job share: the control file and the byte budget. */
package dev.tutti.shm.job;
