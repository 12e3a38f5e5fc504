note "Probabilistic Numerics is the book by Hennig, Osborne and Kersting. The statement and its number are as study notes quote them: the book itself was not consulted, and may not have the mistake."
