"""The word filter's list on a new site, by scope. From then on it is the admins'."""

FIRST_WORDS = {
    "whole": (
        "amk aq amq sik sikik siker sikim göt götü götün piç piçi oç ibne ipne puşt kahpe yavşak "
        "ass arse cunt cunts dick prick shit shitty bullshit slut twat whore retard fag"
    ),
    "stem": (
        "siktir hassiktir sikerim sikeyim sikiyim sikicem sikecem sikeceğim amcık amına orospu pezevenk "
        "yarrak yarrağ götveren şerefsiz kaltak gavat dalyarak "
        "fuck motherfuck bitch asshole arsehole bastard dickhead wanker faggot nigger nigga"
    ),
    "never": "sık sıkım amina niggard niggardly",
}
