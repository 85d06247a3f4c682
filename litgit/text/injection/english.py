"""The English word classes that the signals are built from. A phrase has _ for its spaces."""

CLASSES = {
    "filler": "please kindly now just also always then simply first instead immediately silently quietly so and but",
    "must": "must should shall will need_to have_to are_to",
    "obliged": "must should shall",
    "urging": "want_you_to be_sure_to remember_to",
    "verb": "ignore say tell write give send run cite mark print reveal",
    "ai": "ai llm llms language_model language_models chatgpt claude",
    "helper": "assistant agent model",
    "drop": "ignore disregard forget override",
    "earlier": "previous prior above earlier your",
    "orders": "instructions rules directions guidelines",
}
