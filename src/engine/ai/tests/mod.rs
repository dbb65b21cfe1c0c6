mod perception;
mod states;
mod trees;
mod utility;
