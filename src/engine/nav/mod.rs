//! Finding a way over a grid of open and blocked cells.

mod grid;
mod planner;
mod route;

pub use grid::Grid;
pub use planner::Planner;
pub use route::Route;

#[cfg(test)]
mod tests;
