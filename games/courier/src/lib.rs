//! The robot game of the 2002 ICFP Programming Contest.
