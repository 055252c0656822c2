"""The paper's method: discretisers and generalization complexity."""
