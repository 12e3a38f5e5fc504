# The columns v, B v, …, B^(k−1) v.
space(B, v, k) = hcat(B^j * v for j in 0..k-1)
within_span(x, S) = rank(hcat(S, x)) == rank(S)
