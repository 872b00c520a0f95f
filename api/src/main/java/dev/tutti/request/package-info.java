/** What the API's requests need of the engine's. */
package dev.tutti.request;
