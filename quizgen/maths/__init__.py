"""Exact values, rounding, impurity, splits, trees and the expression grammar."""
