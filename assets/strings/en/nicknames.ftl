login-nickname = Nickname

# A suggested nickname is one word of each list, if the two fit in 12 letters. Any adjective must suit any noun.
nickname-pattern = { $adjective } { $noun }
nickname-adjectives =
    Able Agile Alert Amber Aqua Azure Balmy Blue Bold Brave Briny Brisk Busy Calm Chill Cool Coral Cosy Dandy Deep
    Eager Early Epic Fair Fancy Fleet Foamy Glad Grand Green Happy Hardy Jade Jazzy Jolly Keen Kind Lucky Lunar
    Merry Mild Minty Misty Neat Neon Nifty Noble Polar Proud Quick Quiet Rapid Royal Salty Sandy Sleek Sly Snowy
    Solar Spry Sunny Swift Tidal Tiny Wavy Wild Wise Witty Zesty Zippy
nickname-nouns =
    Anchor Angler Beluga Blenny Bream Buoy Carp Cod Conch Diver Dugong Eel Egret Goby Gull Guppy Hake Heron Kelp
    Koi Kraken Krill Limpet Manta Marlin Minnow Moray Orca Osprey Otter Pearl Perch Petrel Pike Prawn Puffin Ray
    Sailor Salmon Seal Shark Skate Sprat Squid Tarpon Tern Tetra Trout Tuna Turtle Urchin Wrasse
