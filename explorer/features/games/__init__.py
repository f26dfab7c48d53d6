"""The games for a class, in the Play tab: beat the solver, and predict the layer."""
