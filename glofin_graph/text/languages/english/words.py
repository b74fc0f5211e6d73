"""English words that say little, and nouns that say what sort of thing something is."""

from glofin_graph.text.languages import word_set

STOP_WORDS = word_set(
    "a about above after again against all also although am among an and another any are around as at be because been"
    " before being below between both but by can could did do does doing down during each either else especially etc"
    " even ever every few for from further had has have having he her here hers herself him himself his how however i"
    " if in into is it its itself just least less many may me might more most much must my neither no nor not now of"
    " off often on once one only onto or other others our ours out over own per rather s same several shall she should"
    " since so some sometimes still such than that the their theirs them themselves then there these they this those"
    " though through thus to too toward towards under until up upon us usually very via was we well were what when"
    " where whether which while who whom whose why will with within without would yet you your"
)

# A word that has several senses is of several types.
COARSE_TYPES = {
    "person": "person human man woman actor artist athlete author footballer king musician player politician scientist"
    " singer writer actress director producer",
    "organisation": "organization company corporation agency airline band bank club country manufacturer newspaper"
    " magazine party restaurant school team university artist network broadcaster",
    "place": "place location city town village municipality country county state province region island lake mountain"
    " river park building bank restaurant school university airport station",
    "work": "album book episode film game magazine movie newspaper novel opera painting poem series show software song",
    "organism or food": "animal bird fish insect mammal species plant flower tree fruit vegetable food dish drink"
    " human reptile amphibian fungus bacterium genus",
    "device": "device aircraft car computer instrument machine ship software tool vehicle weapon",
    "event": "event battle election festival game tournament war",
    "heavenly body": "planet asteroid constellation galaxy",
    "gene or protein": "gene protein enzyme hormone receptor",
    "substance": "chemical drug metal mineral food drink protein enzyme hormone element compound acid gas",
    "language": "language dialect",
    "disease": "disease disorder syndrome",
}
