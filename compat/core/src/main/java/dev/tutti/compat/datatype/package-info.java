/** The layouts of basic and derived datatypes. */
package dev.tutti.compat.datatype;
