/** The byte formats behind the ready codecs, and their derivation from classes. Not exported. */
package dev.tutti.codec;
