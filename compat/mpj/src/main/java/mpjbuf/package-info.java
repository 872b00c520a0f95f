/** The buffers that MPJ Express packs into. */
package mpjbuf;
