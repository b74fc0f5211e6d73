"""Entity linking and distributional profiles (Gardner 2012). `linker` is the way in."""
