package dev.tutti.layers;

import java.math.BigDecimal;

/**
 * The reference for exact sums: {@code BigDecimal} for finite terms, IEEE addition for the rest.
 */
final class DecimalSum {
  private BigDecimal finite = BigDecimal.ZERO;
  private double notFinite;
  private double zero = -0.0;

  DecimalSum(double[] x, double[] y) {
    for (int i = 0; i < x.length; i++) {
      if (Double.isFinite(x[i]) && Double.isFinite(y[i])) {
        finite = finite.add(new BigDecimal(x[i]).multiply(new BigDecimal(y[i])));
        zero += x[i] == 0 || y[i] == 0 ? x[i] * y[i] : 0.0;
      } else {
        notFinite += x[i] * y[i];
      }
    }
    zero = x.length == 0 ? 0.0 : zero;
  }

  double rounded(boolean toFloat) {
    if (notFinite != 0) {
      return notFinite;
    }
    if (finite.signum() == 0) {
      return zero;
    }
    return toFloat ? Float.parseFloat(finite.toString()) : Double.parseDouble(finite.toString());
  }
}
