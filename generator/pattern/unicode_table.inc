/* Made by unicode_table.awk from the Unicode Character Database 15.0.0. Do not edit.
 * The data is copyright Unicode, Inc., under the Unicode License: https://www.unicode.org/license.txt */
{CATEGORY_GROUP, " C Other ", ""},
{CATEGORY_GROUP, " L Letter ", ""},
{CATEGORY_GROUP, " LC Cased_Letter ", ""},
{CATEGORY_GROUP, " M Mark Combining_Mark ", ""},
{CATEGORY_GROUP, " N Number ", ""},
{CATEGORY_GROUP, " P Punctuation punct ", ""},
{CATEGORY_GROUP, " S Symbol ", ""},
{CATEGORY_GROUP, " Z Separator ", ""},
{CATEGORY, " Cn Unassigned ",
 "ANbbhdiacavaOqaPbbDcbeaIchEbdhkHlaNcbGenMcbCcbqaFbbcameIbadfVjajbdbxaiaccfbkbdbfhcddagbCbbeahddbxaiadada"
 "dbcagddbeccgfacgsjeakaeaxaiadagblaeaebcofbngiaeajbdbxaiadagbkbdbegeddagbtjdahceafcdacadcdcecndgceafbcfcn"
 "weoaeaAbarbkaeafgdaebcbfblgxaeaAbalagbkaeafgdfdafblaeloaeaEcaeahdrbDbaeatcBbakacbiccdhacajflbelLcdGbMbda"
 "cagaBbacaAbbgacaialbfHbBdaNbdQbaNbaqaoMbHiacecbSpafbiacafbSbafbKbafbiacafbqaKcafbUcbJbcDbfPdbhbWDbcSdgxi"
 "BbivloaeadlXdblflfDbfSdgUbeXcjIbandndccTbbgkVbdDbfmcPcbScaGbbmflfpbIbAcGdcAcaVehNccqcNcgUbbmhUbeHwbhbPbb"
 "hbjacacacaIbbGcaqapbhaubeakaGeanbEbaocKboKboVfdQDbAbmuNDdbJbaOoeWbacecbJcgdnBbiiaiaiaiaiaiaiaiaHfJbDbaSd"
 "lXiBbndRcaPdbIeeUbaXdaNdlAcaOUCccIciNotRhhMiedacagxMcclfJchXchnfVekHbcHdamdKbaIcipblbIexFbjhbhbhiiaiaNcd"
 "HfblfNJtlAbdCcdHHpbLeNbilgeDbagacadadaGfpOsbHcgcHbTbfEcauafdgaQfbcaXhchbhbhbeciaijgbnaDbauadaqbpJbEfeedW"
 "bcRdaoccWbXbJfGbcCcoFbdNbiHbeUbeHbaObdpRbPgblfNbdNbdRbhFcknaqaiadamaqaiadScAnixjjxhaTbakUchbcaVbadccbAba"
 "BdhkXbuadeKbcEbecPcJcdvbDcadejaeaGbbedlgkgRcHbQbdniHccGbbEbeDbgfliHdCdGcEcmEcgXbhlFmIbaTbaebdCdUbhTbvDbN"
 "bFbtAbiHddNbiVcjcbCbglfGcathQbiBeavktaAcNciacafaqamfMcelffajbdbxaiadagalbdbebcfceibicgSfVdagFbBdhlVgHcbP"
 "bJbWcklfosLcflFcEbbqdAbQhNcDeMdljbcbjadaHbadbnilVcjbXbbmCbBdhMdmCdglFkkaWbapjGbcJbbxapAdiadaVbccadakhlfh"
 "adaObadahglVmCbgsaSbcFbNdcoDcmMObFeQeagkFiTNeEemHWbBXgIAbQXoSxgIbaldKdalfHbbhjXcjlaiaweuPEbUdEeEddKcgsPc"
 "gkdnRPkhPDcRbkGMpfaiadaEmocEbebcnfhNqDAeMeeockglbjTDiXbbAbiVeLcHkjQbbDiuXcBfvlvlQdiCbOfOdaAdadbcbdbfanac"
 "aiaScafbjaiaFbafagacciaFobFmbHFbogaqXVbIbfhUiiasbiadagePcIbcPeWbcpblddHnIbqLcecHtTbVGbiafadaqaGibrQbFddl"
 "ddQIbVcDdOcBifaEbadacbcalafacacfcdcacacaeadacbcacacacacadacbfaiafafacalaseeagasDcdFlVbdFelqbqaqaObjHhHcG"
 "bmVbdkgdnhJgBRbdscocAfdAefndcondJchlfRbhHbbdFdFolpbockgXbaihpdkgkgEgaIcMblVSbBECdHbDFhfHjbDAknKXmGJfPwRO"
 "cUNieRGhQQLDccFbBeHfBkXVQePSRebPSReb"},
{CATEGORY, " Lu Uppercase_Letter ",
 "RcBbGewcgKbacacacacacacacacacacacacacacacacacacacacacacacacacacacadacacacacacacacadacacacacacacacacacaca"
 "cacacacacacacacacacacacacbcacaebcacbccddcbccebcbcacacbcadacbcccacbeaiadadadacacacacacacacadacacacacacaca"
 "cacadadacccacacacacacacacacacacacacacacacacacacacacacacacacacacacacaibcbdacdcacacacaCmacaeajahacccacbcqc"
 "iMbadceacacacacacacacacacacacagadacbdCcBcacacacacacacacacacacacacacacacacakacacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacbcacacacacacadacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacacacadNbKAfNbcagaDGbNdTTdSbdcJnacacacacacacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacakac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacakhjflhjhj"
 "fmacacacajhBddndndnemdXkafaecdcdaeehacacacdddlbgaOcaVPeXbBcaccdacacacdcadajccacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacajacafaWVFcacacacacacacacacacacacac"
 "acacacacacacacacacacauacacacacacacacacacacacacacaQfacacacacacacaeacacacacacacacacacacacacacacacacacacaca"
 "cacacacacacacacacacacalacacbcacacacafacadacaeacacacacacacacacacacececacacacacacacacdcahagacaFbaURObBbWCc"
 "PbRfLbNgkcocgcbTBdCcGHfHbBAObHbBEVbBbDbBbDbBbDbacbdadbddchDbBbDbbcddhcgEbbcdcecaegEbBbDbBbDbBbDbBbDbBbDb"
 "BbHbAbKbAbKbAbKbAbKbAbKbaOPhJb"},
{CATEGORY, " Ll Lowercase_Letter ",
 "BeBbLcaSbxchcacacacacacacacacacacacacacacacacacacacacacacacacacacacbcacacacacacacacbcacacacacacacacacaca"
 "cacacacacacacacacacacacacadacaccdacadaebfadaecdadacacadacbcadaeacadbdchadadacacacacacacacacbcacacacacaca"
 "cacacbdacaeacacacacacacacacacacacacacacacacacacacacacacacacacacacacacgdadbcafacacacacUccCbCiacaeaectaEbK"
 "bcbeccacacacacacacacacacacacecadadbEcXbcacacacacacacacacacacacacacacacacakacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacadacacacacacacbcacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacaBcQbIAfSbdcRHbfTSdiAfTbQcmcJbHeacacacacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacac"
 "icacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacijflhj"
 "hjflhjhjndhjhjhjecbhaeccbjddbjhlccbLlaebeaEbafafadbjdfaGcaUReXbcaebcacacafacbcfgacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacbiacafanNbcagaMTFcacacacacacac"
 "acacacacacacacacacacacacacacacacauacacacacacacacacacacacacacaQfacacacacacacccacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacacacacacachcacadacacacacafacadacccacacacacacacacacacagagacacacacacacacafacahaca"
 "cacacaFbaeaGKbSbgiiHdJFLbgneKUbBbGDcPbRfLbMgkcocgcbUCdCcWFfHbBAObHbTDVbBbDbgcrDbBbDbdcacgckDbBbDbBbDbBbD"
 "bBbDbBbDbBbDbBbDbBbDbDbFbAbcfDbAbcfDbAbcfDbAbcfDbAbcfcaVEdjcthfIKeJb"},
{CATEGORY, " Lt Titlecase_Letter ", "VsadadaPbaODnhjhjhnaqaAca"},
{CATEGORY, " Lm Modifier_Letter ",
 "QEbrflpeiacaOfagaXtaPjaVgbGlbfaIbakaeaRgaAhaNDcaIfaOxaDBdaMeaMBbaJtfHhOcoaLbMbSEbaoarmQGfbCkaAiaOtaUbega"
 "CebWdcXIBcaDEcfHlaTeaFbbCfiJdaAbaKecebOtaxaSfaNeawbIedkaHINbaWbbBMdfcRbciOFUbdAWbmRcbcaFLEbdcgcbCKvNcKig"
 "GPbaQWba"},
{CATEGORY, " Lo Other_Letter ",
 "ChaqaRkafdRiaMKbCbfdWbHbcjMbbcCecaBbblcdaracFbGbQdmaBbIbwvTbAbikgxcfsQbMcFceataijrofhdbdvcgcaedearaobccp"
 "blajffbdvcgcbcbcbIbdcaucricccvcgcbceeataqbAbamhdbdvcgcbceeaHbbccqasacfeccdebcacbebecelxaFchcccwcpeaDbcda"
 "dbHbafhcccwcjceeaIbbcbqbsicccQbdaragcjcBbfgrexcicadgLcXbcbnfMcbcacecxcacjcbkadeAbdJbaQchcLbEbeUeSbvarffd"
 "eaebicfmnaSeQncddgcacddQbcddIbcddgcacddocIccddScObpSeTBbdqcBbgCdhhirosprpmccqDcRbaUcKbcEciedJbcagVclGbCc"
 "FbdemTbfBbHcwkEcJhWbshHcFboblTbDbLbSbclFbSedcfcbeaDVbdQHfHcBbwkgcgcgcgcgcgcgcgAxaGcafNdjacRdfagSbcVdsHbB"
 "cpJvPKlRcMLMbcOXbUcPbjDlfplbTcaCcVcChaIeaegcccdcwGbDcpBcPcfeacbmDblwCbEbiWbWbedilecQbAbcchvpcfeaeBccaebd"
 "edacaBbbekiapfdfdfkgcgCgKbGbLJtnwfAcFQoFpdJeUcacjcmcecacbcbcLeKbCptPcdFcRblVeecOfKejcUbdGbefdfdfdcMblcBb"
 "cscbcodnLbCfGqEbeAcAcHbotchhNblFbdLbfhJfFdDePbjDcNgWmkvlhJgfdacTbcbeadwlwkGbScscblvlBbXcHchbRcaqdcccEbTb"
 "EbeEbMbhcDbEbFclvlsorPeAdQhLbNoRbhbHdEblajvTbrXbuEbwnEcKcbdaoUbJbAbDbLbGbadajKbeanXbpdwacaMbrcAbubQcgcac"
 "dcocjiWbPbhdbdvcgcbceeatanePgEctdvcHbXbvbcaRhWbSbdNbXbvaMcSboaAdCbObgShTbUihdadhcbcxqacaXdhdObracaFbalPb"
 "iawamVbuatAdAlicMbsaCcFbRegcbcNbwaCbfcbcHbpaQnsqacmcJbFfaIdJObPjDiVNeAeqPUbsfSXgGAbSXoQxiGbsGdsFbtXbEcug"
 "sRMbCdgaIhPPkjNDcTbiANpCmqaGbcdapdjLqFAeKegmeiijJHpaWuUbKbaKnFbtTbFuCbOHbgcdcbcocEiUHcdcCbcbcadacjcdcaca"
 "hafacacacccbcadacacacacacbcaddcgcdcdcacjcqgccecqFQhXDCdJbBFhhFjdBAkpIXmIJfNwTOcSNigPGh"},
{CATEGORY, " Mn Nonspacing_Mark ",
 "AIbPeMleClUbcacbcbcaBdkBcuraGegdfdbcdMbaHbCbUdkLcikaBbdciccceUbcNchTbxcHbIcacafhfaeglbGbaLcafdjavbDbadbK"
 "cafbfbdceaHbbeambKcafecbfavbxfcaLcadacdjaibmbHbaOcanaDcaeaIcaccgccdibmbGbaLcadahagbvbFbbKcbfdjavbGbaBdai"
 "ccaTdadgnhDeadimgCdbEbacacaIcncecbgkcLbkaHedcfcbdbCbbfcrdoadbhaqaIFbcLPbcGbbHbbHbbRcbcgjadkkaWbccaWebLba"
 "XecfbkahcEjbdaLcacgcacadhhjdaBcncpCcdBcacecagaRbinbJbddbccJcacbeaccLchdbJgccmcgfahaebHiPcBGbmfaelXHfcWfa"
 "BeHbDxdMebVIEcafjJbbJdbJlaeafaCbbgaIgbDbroaPbhCbkXbcBcadddbQbaUcfdbdbnajaAcaEcaccdbgbcaTbbjaXjadafaRELba"
 "SGbprpOQbaLjaGgePVcccbgdRbcfaWgbWxdEqbJdcXckCcdEfaHcoSbadblcCcddbiaOccNbechPcanbFcilddaAecdacbhadaOgaehw"
 "bKcbeaObgeeEihdccaAbaNdfcafbcbXjdhbcbEbbOdhdacbLeacadfcaGecddceUkicbRkbcafaBgddbfaJbjRbfddjakfdcXbmcbXqg"
 "cfcaLdvdgcbcbDffeacbcgcaBdbeacaMobmbFcegacaWHjahoLGAbeMcgRTbaQcdKdaJCKbbCEiVbdwRwcshdgHbdFgcMKdGcfBcjapa"
 "xecoRIcgcqdgcbceFeaRggQpaOcdFvdJRbgOegWUHJcXj"},
{CATEGORY, " Me Enclosing_Mark ", "IAcbVUjaHRcdccMILcc"},
{CATEGORY, " Mc Spacing_Mark ",
 "DAeaIcadcjdcbDcbLcchbdblaUbaLccTcaLccjacbGcbLcacahbdblaHebcbeccclaSbcOcdOcbLcacedbcbkbFbapbLccgccclaTbbE"
 "dchhtbTnbQcaEhbfahadbCbblcdgwbdfdalcBVcaHbaKfaihcbLoddcfbcfJjbLcacakacbjfCgaBcagacecbOcaHbafbdaNcadccaeb"
 "BchjbEhawaXMibMHFcbdaRdbDcpXfbAcaBcbfbdcPebdbBbaWbacaOeadbgaWjbcbcbcaMLUbacaIfaWbcfbUeaBbbMcaBcckboaWdce"
 "bcaDhcIbbLcbcddbdckalbSicjbeaLechacddaWjchddaSecjbcaOeacbhaKebfaWkckaIkfcbfadacaXfcjdfaNdaGbbPcaArapaLea"
 "iadaWiefbcaPobnaBcbjbcaAOLbGcJebMHTbbhf"},
{CATEGORY, " Nd Decimal_Number digit ",
 "AcjPRcjPfjHijFrjXejXejXejXejXejXejXejXejXejBejXejXcjPljXcjPFdjPbjNmjJfjXgjhjPhjPdjPfjhjPFNcjHEbjPbjHijxj"
 "PdjXqjHWMbjXKcjXSdjVJbjJfjNcjBgjPljHojXejPpjHejHejPrjHejPHbjHkjXcjPrjHIJbjPdjPfjVEAcBcRCejPrjXujHWbjHGij"},
{CATEGORY, " Nl Letter_Number ", "OEkcIPeKbddPKgaCbipcUREcjJDQbEcFtajaPfeDHoOe"},
{CATEGORY, " No Other_Number ",
 "KhbgadcGCefRpfBfcOfgCjgsiCsjWUbtMXbjBuaGWcaefhjHipSbaHGbLcHdvHCbFbSJcaVAcdTfjHbhcoJbjQboREEcfKLPbUbScdsb"
 "GoCbNbdNHchCbgQbiEdexfRgbdpdVbRciFcbHbcEdeJehBbhSbgTnfRoGbPgjTbdRegPftUptGIcbXriIMbsMLbuPNJbgHJbwKMUbtnt"
 "NeAbHLjiSObKccccdFdUbcoDQbm"},
{CATEGORY, " Zs Space_Separator ", "IbaIfaIRjaIFekNbaAcaRWga"},
{CATEGORY, " Zl Line_Separator ", "AHoa"},
{CATEGORY, " Zp Paragraph_Separator ", "BHoa"},
{CATEGORY, " Cc Control cntrl ", "aHbAeIb"},
{CATEGORY, " Cf Format ",
 "FhaTIcfxaBiaCcaBqbJdaURgaFNdeDbeCcecjAWCeaKkcSKhaqaLRppROMcdAGjhHASJcaHbXd"},
{CATEGORY, " Co Private_Use ", "INDePClBAMScNSRedNSRe"},
{CATEGORY, " Cs Surrogate ", "AAAeHNd"},
{CATEGORY, " Pd Dash_Punctuation ",
 "VbaFJcaEcaCIgaWSbaSNdfKFgadaIbbfaFbaPsauaQeaRITdbObalaChaQWga"},
{CATEGORY, " Ps Open_Punctuation ",
 "QbaDcaIbaHNgacaPGdaHFeaeaPbaIcaqaLCbacaHbaHVbacacacacacacaJdaJbacacacacaVqacacacacacacacacacacaRcacaKbaG"
 "UbacacacaCbatacacacaVracacacacaeacacacadaCETdaAjaGbacacacacacacacaeasacacaDhaDcaIbaeada"},
{CATEGORY, " Pe Close_Punctuation ",
 "RbaEcaIbaGNgacaPGdaCHeaIcaqaLCbacaHbaHVbacacacacacacaJdaJbacacacacaVqacacacacacacacacacacaRcacaKbaGUbaca"
 "cacaVbacacacaVracacacacaeacacacadbXDTdaCjaGbacacacacacacacaeasacacaDhaEcaIbadada"},
{CATEGORY, " Pc Connector_Punctuation ", "XdaAEobuaPOCebBbcAka"},
{CATEGORY, " Po Other_Punctuation ",
 "JbcccdacacblbebEbaVcagapbiaHFbajaLtfSbaHcadadaVbbvbcboaccDddHeaUbnSjcHcoIbaWkblaVfaBfaCfaHqanaIpaTdalbBh"
 "ocaReaDdefbQefEhaNBbiGIbaFfcAdbOgcccObfcdCnbBjbJfgcfFhgFbbGfdMcePcbRchmaTKbbjhjidddcekcacjLOfdcbReaAgbfc"
 "dadicbcadblecjddcacmdcVrcKcaWhaLNDcbGlcEealaUefVpdPdbRbccaCcbAcaCemrbFfdHfbrbKkaFMMbgdaxavbddeccdichacbG"
 "gcccdacacblbebEbaNbadbDrcVDbaBcaHraAHbaIiaIbaJliPbaRegTcgSddRPbeVbdWhgOebcdHfdBcbIddfaoaccRdfMeaKrelbcaJ"
 "eaLkwKecFbmFdaLfcNkaBlcMgaVdhMdcceWdjAneTbbWCbbDdmIhaJXbeNCfbUXBbbOfaScejaLLbdQnaNCKbaAHneDOgb"},
{CATEGORY, " Sm Math_Symbol ",
 "TbarcOcacaWbafaObaIbaXHbaAwcUPlaoaQbcocUfaQbehaVcegbfadadaiaIbbdacaIbDlJbbTdaHbAbRbfOtakaHchQeaBoedGblpR"
 "kKfxOcfHbdRkBcudfFJUdaJKbaccVgarcOcacaMfahdNLXdaCbaIbaCbaIbaCbaIbaCbaIbaCbaFHkb"},
{CATEGORY, " Sc Currency_Symbol ",
 "MbaGfdKEcaEfaTubTubiaGkaAlaGAbaMGeaNVdIbAFMcaUCObaNeaLgaEjbebXEodHROdaJHea"},
{CATEGORY, " Sk Modifier_Symbol ",
 "WdacaAdahafaeaSvdnnggcacqWeapbLFcaNHkaccmcococobFJhbUOEcwkbIebRQbapbHQLbqENbacaTgaQLMee"},
{CATEGORY, " So Other_Symbol ",
 "WgadafacaSQbaDlbIfbPialaubIkaMvaOpaLffcaNfaQiaSbaIqcqaccdfvacacaOfhcfcbgdGibJHbjEGbaDGbaOgJbSojkiUKcbcdc"
 "blacbhfcacacafambpacbcaLcbkeddcbcbcgcGbdbcacGbFlhftdgdIdcFbCbPbhUcCbkKdFdxOhcicFcjOecHkVbTbRcPkJvXbwbhOb"
 "dHbcIeOjfWobXbBbcQdnViDbljaobnawbhbBobfjJbLbFbGbmFbjaqHblObqHnRKlPcJLObGcCMbdlbcaWxcXSMbpIfaWbcFuaeafbob"
 "CniKcqdccmeaAcUbDVcbQAbaXMfaOTdhfqDLJbdgaPDMbaMHiTeNcFklObdLcgcxbiFbfMcwRceaThOdSBcHvIcdDchcncbJAdaFBfaK"
 "faCGbTbfDenodococMbAbQgJcEboTbfiibpfLgKkgHGbfqemeWefWdhlfaqlfHcjjhPbjFbdbHdDonndmeiiVbcgjnfiiiiCgcGc"},
{CATEGORY, " Pi Initial_Punctuation ", "DhaFXnadbdaCbaBDgacafadaqaea"},
{CATEGORY, " Pf Final_Punctuation ", "ThaOWnaeaFbaBDgacafadaqaea"},
{SCRIPT, " Zyyy Common ",
 "aQcDbfDbWbcoceAbaIbaSsObgedtVeakahacaOCbahapaeaJbaNgaNvaKfbSDcaWqdDmaIPccAdbMibcaGDcaoaidcfccdaGIbldOdck"
 "ekcosIbQcNbccdfcCbcqSbcfODbCbkwPObRkDCbdHbcIeJvVdTqlfecacAbqhfdUdbeaTdbEgpJbLbNcPcIbIdAcaRdXgRKlPcJNPbJb"
 "HecWgjFkaRgaMqapbTIMbbRijxKbcscdEgacHbDbfDbklaWbbRcgcgleTkcfUbeiJdmEcUbNjCbFMKddFHiTeNcFklObdNceqjbiFbfM"
 "cWitntnOdkAbQfMdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodDmdBcCCjTcFdMcLFbTbfDenodococMblFhJcBbcboTbfiib"
 "pfLgXQbfqemeWefWdhlfaqlfHcjjhPbjFbdbHdDonndmeiiVbcgjnfiiiiCgcGcObjADXIcaHbXd"},
{SCRIPT, " Latn Latin ",
 "RcBbhBbAcaqagwcGbcQsQbeMOlNbhAcgdgmcVcScPkKpaoarmWfbhaEbasQbQTeHbDMGcFeePcgbcaceBbnBKbSbcicdXILbgTTbBbhB"
 "bWOdfcRbciGQXdGbhf"},
{SCRIPT, " Grek Greek ",
 "QMbdccddcafacacccactcOcppHEleDcefeNdaJnvdfdNbdfdhcacacacGbdEccocndfcsdcciImaPKNcaTDObGdsaQOUdVc"},
{SCRIPT, " Cyrl Cyrillic ", "QSbMfdAhRIkiTgaFdaAHhHbRKFcXdXVObbRKEeNcKba"},
{SCRIPT, " Armn Armenian ", "JHcNbdBcdcUCNee"},
{SCRIPT, " Hebr Hebrew ", "JLcGcjCbffBXMeBbcecacbcbcj"},
{SCRIPT, " Arab Arabic ",
 "AQcecfcncccHbcjmBbcLecJbJdXbBkGbcbhBdcEbRQLeSerCpdHddFciaJbpReecOfEUgGbHfcRCDedcCbcbcadacjcdcacahafacaca"
 "cccbcadacacacacacbcaddcgcdcdcacjcqgccecqFcb"},
{SCRIPT, " Syrc Syriac ", "QCdncLcdcJlk"},
{SCRIPT, " Thaa Thaana ", "AIdBc"},
{SCRIPT, " Deva Devanagari ", "AAeIdfodBbBUWcHbBQCcj"},
{SCRIPT, " Beng Bengali ", "IFedchdbdvcgcaeddidbddjafbcedAb"},
{SCRIPT, " Guru Gurmukhi ", "RKeccffbdvcgcbcbcbdacefbdceaidcaiq"},
{SCRIPT, " Gujr Gujarati ", "BQeccicccvcgcbcedjccccdaqddlig"},
{SCRIPT, " Orya Oriya ", "JVecchdbdvcgcbcedidbdcicfbcedr"},
{SCRIPT, " Taml Tamil ", "SCfbcfeccdebcacbebecelfeeccddahapuONCfBcoa"},
{SCRIPT, " Telu Telugu ", "AIfmcccwcpdicccdibccdadddjii"},
{SCRIPT, " Knda Kannada ", "INfmcccwcjcedicccdibhbcddjcc"},
{SCRIPT, " Mlym Malayalam ", "QSfmcccCccccffpdBb"},
{SCRIPT, " Sinh Sinhala ", "BAgccrexcicadgeaffcachhjdcNMTet"},
{SCRIPT, " Thai ", "JFgJcgDb"},
{SCRIPT, " Laoo Lao ", "RKgbcacecxcacwdecacgcjdd"},
{SCRIPT, " Tibt Tibetan ", "AQgXccLbfObcLbcocgfb"},
{SCRIPT, " Mymr Myanmar ", "QChPgRCUcGbCeHb"},
{SCRIPT, " Geor Georgian ", "IJhNbcagadSbcdJDfSbdcJFhNbcaga"},
{SCRIPT, " Hang Hangul ",
 "INhPkXJnbSkVdSeGbScGbCUEcEbUCbLJtnwfAcVOrGbefdfdfdc"},
{SCRIPT, " Ethi Ethiopic ",
 "AAiAdcddgcacddQbcddIbcddgcacddocIccddScdHbeBbHMlwkgcgcgcgcgcgcgcgTOHcfdfdfkgcgCSUfgcdcbco"},
{SCRIPT, " Cher Cherokee ", "IRiNddfLHTcHd"},
{SCRIPT, " Cans Canadian_Aboriginal ", "IViPCbJxVcDNSep"},
{SCRIPT, " Ogam Ogham ", "AAkEb"},
{SCRIPT, " Runr Runic ", "IBkCdek"},
{SCRIPT, " Khmr Khmer ", "QKkVddjhjHuHb"},
{SCRIPT, " Mong Mongolian ", "AQkbdacthQdiSbGSQem"},
{SCRIPT, " Hira Hiragana ", "RKvNdhcKJChWltaGbcWREba"},
{SCRIPT, " Kana Katakana ", "ROvRddcBkpRiWbcPdPQSdjcUbTIGddcgcbcaAmcDcapd"},
{SCRIPT, " Bopo Bopomofo ", "CHbbSLuSbReHb"},
{SCRIPT, " Hani Han ",
 "AQuBbcQdnViAcacaCbipdFQbPKlRcPKMbJNPbFpdJeJAEcbnbPAQcXDCdJbBFhhFjdBAkpIXmIJfNwTOcSNigPGh"},
{SCRIPT, " Yiii Yi ", "QCXcMAceGc"},
{SCRIPT, " Ital Old_Italic ", "QCTeLbkc"},
{SCRIPT, " Goth Gothic ", "QETeCb"},
{SCRIPT, " Dsrt Deseret ", "INTeHd"},
{SCRIPT, " Zinh Inherited Qaai ",
 "AIbPeOlbVskDbaRGbdERhGbKvccmcgfahaebHiPcVvbDiIbKSgdMebWGTdprnQQbaLjaLGhaVKLdVbdwRwcshdgHbdTISJcXj"},
{SCRIPT, " Tglg Tagalog ", "IFkvka"},
{SCRIPT, " Hano Hanunoo ", "QGku"},
{SCRIPT, " Buhd Buhid ", "AIkt"},
{SCRIPT, " Tagb Tagbanwa ", "IJkmcccb"},
{SCRIPT, " Limb Limbu ", "QClGbclflfael"},
{SCRIPT, " Tale Tai_Le ", "AGlFbde"},
{SCRIPT, " Linb Linear_B ", "QSRelcBbcscbcodnLbCf"},
{SCRIPT, " Ugar Ugaritic ", "AITeFbca"},
{SCRIPT, " Shaw Shavian ", "QQTeXb"},
{SCRIPT, " Osma Osmanya ", "QSTeFbdj"},
{SCRIPT, " Cprt Cypriot ", "AIVefdacTbcbeada"},
{SCRIPT, " Brai Braille ", "QSrPk"},
{SCRIPT, " Bugi Buginese ", "INlDbdb"},
{SCRIPT, " Copt Coptic Qaac ", "KRbnRAsTegg"},
{SCRIPT, " Talu New_Tai_Lue ", "AIlTbfBbhkeb"},
{SCRIPT, " Glag Glagolitic ", "INtXdROBigcqdgcbce"},
{SCRIPT, " Tfng Tifinagh ", "ACuHcibpa"},
{SCRIPT, " Sylo Syloti_Nagri ", "AQCdUb"},
{SCRIPT, " Xpeo Old_Persian ", "IJTeLbfn"},
{SCRIPT, " Khar Kharoshthi ", "IFWedcbghcccEbdcfjii"},
{SCRIPT, " Bali Balinese ", "AAmEdeWb"},
{SCRIPT, " Xsux Cuneiform ", "AAIfJObHeOecemDi"},
{SCRIPT, " Phnx Phoenician ", "QSVeDbea"},
{SCRIPT, " Phag Phags_Pa ", "QSCdHc"},
{SCRIPT, " Nkoo Nko ", "QKdKcdc"},
{SCRIPT, " Sund Sundanese ", "IFmPcRkh"},
{SCRIPT, " Lepc Lepcha ", "QKmHceoec"},
{SCRIPT, " Olck Ol_Chiki ", "AOmXb"},
{SCRIPT, " Vaii Vai ", "AIBdLm"},
{SCRIPT, " Saur Saurashtra ", "IVCdVcjl"},
{SCRIPT, " Kali Kayah_Li ", "QCDdVbca"},
{SCRIPT, " Rjng Rejang ", "QEDdLbma"},
{SCRIPT, " Lyci Lycian ", "IVSeEb"},
{SCRIPT, " Cari Carian ", "QWSeAc"},
{SCRIPT, " Lydi Lydian ", "AUVeBbga"},
{SCRIPT, " Cham ", "INDdGckndjdd"},
{SCRIPT, " Lana Tai_Tham ", "QOlOccEbdkhjhn"},
{SCRIPT, " Tavt Tai_Viet ", "QSDdScBbe"},
{SCRIPT, " Avst Avestan ", "AQWeFceg"},
{SCRIPT, " Egyp Egyptian_Hieroglyphs ", "QCPfFWb"},
{SCRIPT, " Samr Samaritan ", "INdVbdo"},
{SCRIPT, " Lisu ", "AGBdXbRMGca"},
{SCRIPT, " Bamu Bamum ", "IBCdPdBTNdQx"},
{SCRIPT, " Java Javanese ", "AIDdFddjfb"},
{SCRIPT, " Mtei Meetei_Mayek ", "QWDdwKiVbdj"},
{SCRIPT, " Armi Imperial_Aramaic ", "QKVevci"},
{SCRIPT, " Sarb Old_South_Arabian ", "IJWeHb"},
{SCRIPT, " Prti Inscriptional_Parthian ", "QSWevdh"},
{SCRIPT, " Phli Inscriptional_Pahlavi ", "AUWesgh"},
{SCRIPT, " Orkh Old_Turkic ", "QCXeAd"},
{SCRIPT, " Kthi Kaithi ", "QCBfScla"},
{SCRIPT, " Batk Batak ", "AImDcjd"},
{SCRIPT, " Brah Brahmi ", "IVAfFdfLbka"},
{SCRIPT, " Mand Mandaic ", "AQdDbda"},
{SCRIPT, " Cakm Chakma ", "AIBfEccr"},
{SCRIPT, " Merc Meroitic_Cursive ", "IBWexftdVb"},
{SCRIPT, " Mero Meroitic_Hieroglyphs ", "AAWeHb"},
{SCRIPT, " Plrd Miao ", "QCTgCdfIciq"},
{SCRIPT, " Shrd Sharada ", "INBfXd"},
{SCRIPT, " Sora Sora_Sompeng ", "AGBfAbij"},
{SCRIPT, " Takr Takri ", "QSDfJchj"},
{SCRIPT, " Aghb Caucasian_Albanian ", "ACUeDcma"},
{SCRIPT, " Bass Bassa_Vah ", "AGRgFbdf"},
{SCRIPT, " Dupl Duployan ", "AIFiKegmeiijdd"},
{SCRIPT, " Elba Elbasan ", "AAUePb"},
{SCRIPT, " Gran Grantha ", "IFCfdchdbdvcgcbcedidbdcdahaggdgee"},
{SCRIPT, " Hmng Pahawh_Hmong ", "AIRgVcljcgcugs"},
{SCRIPT, " Khoj Khojki ", "QSBfrcWb"},
{SCRIPT, " Lina Linear_A ", "QKUeWmkvlh"},
{SCRIPT, " Mahj Mahajani ", "ILBfOb"},
{SCRIPT, " Mani Manichaean ", "INWeObfl"},
{SCRIPT, " Mend Mende_Kikakui ", "IVAjEidp"},
{SCRIPT, " Modi ", "INDfUcmj"},
{SCRIPT, " Mroo Mro ", "AARgGbcjfb"},
{SCRIPT, " Narb Old_North_Arabian ", "QKWeHb"},
{SCRIPT, " Nbat Nabataean ", "INVeGbji"},
{SCRIPT, " Palm Palmyrene ", "AMVeHb"},
{SCRIPT, " Pauc Pau_Cin_Hau ", "AQFfIc"},
{SCRIPT, " Perm Old_Permic ", "AGTeSb"},
{SCRIPT, " Phlp Psalter_Pahlavi ", "IVWeridng"},
{SCRIPT, " Sidd Siddham ", "AIDfFcdNb"},
{SCRIPT, " Sind Khudawadi ", "ACCfKcgj"},
{SCRIPT, " Tirh Tirhuta ", "IVCfXcjj"},
{SCRIPT, " Wara Warang_Citi ", "IREfKdna"},
{SCRIPT, " Ahom ", "AAEfCbdofw"},
{SCRIPT, " Hluw Anatolian_Hieroglyphs ", "AAAgGAb"},
{SCRIPT, " Hatr Hatran ", "IRVescbge"},
{SCRIPT, " Mult Multani ", "AACfgcacdcock"},
{SCRIPT, " Hung Old_Hungarian ", "AIXeCcoCcif"},
{SCRIPT, " Sgnw SignWriting ", "QSRiDDbqeco"},
{SCRIPT, " Adlm Adlam ", "AIBjDdfjfb"},
{SCRIPT, " Bhks Bhaiksuki ", "IFGficUbcnlEb"},
{SCRIPT, " Marc Marchen ", "AKGfHbdvcn"},
{SCRIPT, " Newa ", "AQCfTdce"},
{SCRIPT, " Osge Osage ", "QUTeLbfLb"},
{SCRIPT, " Tang Tangut ", "AMTgaIbPPkjXHbJvi"},
{SCRIPT, " Gonm Masaram_Gondi ", "AQGfgcbcTbeacbcijj"},
{SCRIPT, " Nshu Nushu ", "BMTgaHDFbLq"},
{SCRIPT, " Soyo Soyombo ", "ILFfKd"},
{SCRIPT, " Zanb Zanabazar_Square ", "AIFfXc"},
{SCRIPT, " Dogr Dogra ", "QKEfLc"},
{SCRIPT, " Gong Gunjala_Gondi ", "AUGffcbcMbcbcfij"},
{SCRIPT, " Maka Makasar ", "AMHfAb"},
{SCRIPT, " Medf Medefaidrin ", "QSSgSd"},
{SCRIPT, " Rohg Hanifi_Rohingya ", "INXePbjj"},
{SCRIPT, " Sogd Sogdian ", "QMAfRb"},
{SCRIPT, " Sogo Old_Sogdian ", "QKAfPb"},
{SCRIPT, " Elym Elymaic ", "AUAfw"},
{SCRIPT, " Nand Nandinagari ", "AEFfhdVbdk"},
{SCRIPT, " Hmnp Nyiakeng_Puachue_Hmong ", "QSViUbendjfb"},
{SCRIPT, " Wcho Wancho ", "INWiJcga"},
{SCRIPT, " Chrs Chorasmian ", "ASAfDb"},
{SCRIPT, " Diak Dives_Akuru ", "IVEfgdadhcbcFbcbdlkj"},
{SCRIPT, " Kits Khitan_Small_Script ", "EMTgaEBmNt"},
{SCRIPT, " Yezi Yezidi ", "IFAfRbccdb"},
{SCRIPT, " Cpmn Cypro_Minoan ", "AWOfCe"},
{SCRIPT, " Ougr Old_Uyghur ", "IPAfBb"},
{SCRIPT, " Tnsa Tangsa ", "ACRgGdcj"},
{SCRIPT, " Toto ", "ILWiGb"},
{SCRIPT, " Vith Vithkuqi ", "QEUekcocgcbckcocgcb"},
{SCRIPT, " Kawi ", "INHfqcQbeDb"},
{SCRIPT, " Nagm Nag_Mundari ", "ILXiRb"},
{BINARY, " WSpace White_Space space ", "jetaFeaDbaIRjaIFekGbbgaAcaRWga"},
{BINARY, " Bidi_C Bidi_Control ", "ERcaSMlbDbeIcd"},
{BINARY, " Join_C Join_Control ", "UFob"},
{BINARY, " Dash ",
 "VbaFJcaEcaCIgaWSbaSNdfOcaQbaqaHqaFIfadaIbbfaFbaPsauaQeaRITdbObalaChaQWga"},
{BINARY, " QMark Quotation_Mark ", "KbafaMfaqaNWnhCbbQFgaCtdocSOTddWhafaTdb"},
{BINARY, " Term Terminal_Punctuation ",
 "JbalacambeaPKbajaKvaKcaBdapaccNhaUbkcaUjbHcoIbaWkbVEcbFhaffAnbWIbhGIbaFfcAdbOgceaQbddbDnbTodHhbccGbbVheP"
 "cbVPbbkcFEgaoafalacbebVrbUXDcbGlcMjeXpbPdbAeaIgcEgcIfarbKkaVOMbccdChalacambeaScadaDVbaBcaHAcaIiaXmbJgfVc"
 "fSddRPbeVbdWhgRedIfcKfbharbRdeNeaKrcnbXodeoKebKkcOvacaMkbQdbfbHrcWbaWCbbDdbEHceKCHbbOfaScclaLLbbHQKbaAHn"
 "d"},
{BINARY, " Hex Hex_Digit ", "AcjifDbfKERejifDbf"},
{BINARY, " AHex ASCII_Hex_Digit ", "AcjifDbf"},
{BINARY, " Ideo Ideographic ",
 "GIvbCbipcGQbPKlRcPKMbJNPbFpdJeLAEcaEbPPkjNDcTbiIEqLqNFKbXDCdJbBFhhFjdBAkpIXmIJfNwTOcSNigPGh"},
{BINARY, " Dia Diacritic ",
 "WdacaAdahafadbAvOgchgfsbfakbOkeSiaIcqcCbcacbcaPfhfbPfbfbecUcCbUdkLckLbbHfhSbjrDbOcaraedFbaDdaraPearaPear"
 "aAccNcaraiaAfaPearaPearaOebraFfaFffcaMeaoeEdbEbacacafbTcccbPcaReacbRbbfeCbgcalbKFbcNPbbMhkkaMocCnhdaBcod"
 "kJeaqaPbiHcbTfbRcfLdAbfahadcDcOcSdlObkOsaccmcococobBSfcGnaDvfKedAeaTEEcanbcaFbbLdbpJbHecOebLiaEbrKcdNbaA"
 "eanaNbaGgcScdEcaFeekcJfbRELbaCIbpHlacaAcaWbbUcaVHbaIBcfcRbciTJbbUxfOtcXckCcdBiaSbaBdbBfbPcaFdakcJebLhbKd"
 "araBbgeeOiaeaEfbMkbHfaXebUeaGlbTkbfaNgaMdataKdaOraTkacbKdaACkoLGAbeMcgJWbqJdbPKEbdcgcbSSnVbdwRwcefjhdgHb"
 "dTKgNcDigQpaOcdROcgOeccc"},
{BINARY, " NChar Noncharacter_Code_Point ",
 "ITQeHbXvbPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSRebPSReb"},
{BINARY, " UIdeo Unified_Ideograph ",
 "QCxPKlRcPKMbPAQbbcacblacacbdcXIUeXDCdJbBFhhFjdBAkpIXmQWiSNigPGh"},
{BINARY, " STerm Sentence_Terminal ",
 "JbanaraKIcaEgcNhaUbcHkaOcacaebGmbNBdbXIbafbGIbaHibNiagaDnbTodHhbdbGbbVhbScbVPbbkcFEgaoaxbWraVXDcaHlbMjae"
 "aXpbPdbAeaJgbEgcBgbKkaXOMbaebChanaraScaVUebGFceVbdWhbWedIfcKfbharbRdbcbNeaKrbOpbgoKebKkcOvacaMkbQdbNrbVE"
 "bbDdbSJJbbOfaScbmaMLbaHQKbaBHna"},
{BINARY, " VS Variation_Selector ", "LQkccaREGepBKQNcXj"},
{BINARY, " Pat_WS Pattern_White_Space ", "jetaFeaJAobBbb"},
{BINARY, " Pat_Syn Pattern_Syntax ",
 "JbolgDbdcaDbdLbgcacbcacbfafaeaAbaIbaRTnxjodscjSmXFbRgFCbHbDXbJvHfCqcfAbqaGDTdbWkb"},
{BINARY, " RI Regional_Indicator ", "WGFjBb"},
{BINARY, " Math ",
 "TbarcIbaGbacaWbafaObaIbaJGbcdaDbbdcAwcWNlaEbcmaeaoapdwemeScmfaebfetafadjcadfhaebdbcccfencaVcxcfcbfbfHbca"
 "hbpDljdvbTdaHbCbcaBbamgOsbnjfffbdbeepacadfmhgbKcacaGbdkcBoPcRkHvBcudfFJUdaIKbfcaTgarcGbacaGbacaMfahdEGWd"
 "MdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodDmdBcRSjdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdc"
 "dcacjcqgccecqFcb"},
{BINARY, " Alpha Alphabetic ",
 "RcBbhBbAcalafagwcGbcBtflpeiacaPdaTbecbddcahacccactcKdcSfjVgcNbdahQbQbncacbcbcajCbfdGbkgHccgpFechfhfclcda"
 "rXboEeBbIbkbfagxdsuAbikgxcfsRblleghDdcpccfooschdbdvcgcaedehdbdbcajafbcenblafccffbdvcgcbcbcbfefbdbfaidcas"
 "fmccicccvcgcbceeicccbeaqdwdfcchdbdvcgcbceehdbdbkbfbceoarbcfeccdebcacbebecelfeeccceahaRbmcccwcpehccccjbcc"
 "daddFbdchcccwcjceehccccjbhbcdocnmcccQbdhcccccagdiexfcccrexcicadgjfcachtboJcgghaEcbcacecxcacsccdecahapdJb"
 "aQchcLbfsfpcLbUcGccaderPclddNbcagadSbcUncddgcacddQbcddIbcddgcacddocIccddScObprNddfeTBbdqcBbgCdekitmuntnm"
 "cccbnDcdspafaUcQdiSbgVclGbclfiAbFbdemTbfBbHcDbfOcdtDcaAbbmcCcDccochEcRbddlTbckpGcxclLbdiiSbdcSbdcfcbeagX"
 "hQbnmNldfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgVeaoarmGeafadjcaeehacacacdckddgefasQbWJbDcPDdMjhdebnNbcaga"
 "dHciarwkgcgcgcgcgcgcgcgcHbAcaOtcCbiiedefNdhccRdcdgSbcVdsHbBcpJvPKlRcELObUcVbdEleplbvWbgheQeQbidGedPcgbca"
 "ceBbtcIbBbDcnTccaVbfeacclIbgKboEbeCcclqarplecGckntweUccacaBbcdpddmfdfdfkgcgcSbcnhCfwLJtnwfAcFQoFpdJePbgn"
 "eglcmcecacbcbcLeKbCptPcdFcRblVeecOfNbBbhBbmQdefdfdfdcMblcBbcscbcodnLbCfWcEcElEbeAcAcHboFbgSbgFbdLbfhceTb"
 "NgtLbfLbfPbjDcnkcocgcbckcocgcbUcWmkvlhBbfcRbciWcfdacTbcbeadwlwkGbScscblvlBbXcHchbRcdcbghcccEbTbEbeEbMbhc"
 "DbEbFclvlsorPeAdIcCcoCcoPbJoRbcbebHdEblajvTbrXbuEbwkVcUbelIckaoAbAbCcsdjKbeakPccdkblacaMbrcJbdahdPcgcacd"
 "cocjiIcAbdchdbdvcgcbceehdbdbeahaggNgRccccdvcHbRcdbcaRhFcdgCbfLbOccaeaMcFcdaAdCbdnwgShIcIePcIbhdadhcbcFbc"
 "bdbddWdhdVbdfcacbEbCcdjsXcgatAdAlicUbcgcaCcFbdvcnCdgcbcTbeacbcccadbBbfcbcMbcbcdcaQnwkqcQbecQeaIdJObHeOes"
 "DiVNeAeqPUbsfSXgGAbSXoQxiGbsGdsFbtXbrdIbugsREbPcJfCdfIciqRcbcanbpPPkjNDcTbiIMpdcgcbcCmqaGbcdapdjLqFAeKeg"
 "meiijfaKJkMdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodAbcAbcGbcAbcGbcAbcGbcAbcGbcAbchVEdGbhfWigcqdgcbcegN"
 "cKbaReUblgraKnFbtTbFuDbNHbgcdcbcocEiMcTceaeaFCcdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdcdcac"
 "jcqgccecqFCbBbhBbhBbHKgXDCdJbBFhhFjdBAkpIXmIJfNwTOcSNigPGh"},
{BINARY, " Lower Lowercase ",
 "BeBbAcalafaNbxchcacacacacacacacacacacacacacacacacacacacacacacacacacacacbcacacacacacacacbcacacacacacacaca"
 "cacacacacacacacacacacacacacacadacaccdacadaebfadaecdadacacadacbcadaeacadbdchadadacacacacacacacacbcacacaca"
 "cacacacacbdacaeacacacacacacacacacacacacacacacacacacacacacacacacacacacacacgdadbcafacacacacUccLbibHbeBeaUb"
 "acaeaddtaEbKbcbeccacacacacacacacacacacacecadadbEcXbcacacacacacacacacacacacacacacacacakacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacadacacacacacacbcacacacacacacacacacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacaBcQbIAfSbcdRHbfTSdiAfXhScacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacac"
 "acacacicacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacac"
 "ijflhjhjflhjhjndhjhjhjecbhaeccbjddbjhlccbCfaoarmOeaebeaEbafafadbjdfaKbpfaELbBbPFdXbcaebcacacafacbcheacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacbiacafanNb"
 "cagaMTFcacacacacacacacacacacacacacacacacacacacacacacauacacacacacacacacacacacacaccOfacacacacacacccacacaca"
 "cacacacacacacacacacacacacacacacacacacacacacacacacacacjcacadacacacacafacadacccacacacacacacacacacagagacaca"
 "cacacacacafacahacacacacaBbccaccGKbSbcnhHdJFLbgneKUbBbGDcPbRfLbMgkcocgcbUsadccRbciOFcCcWFfHbBAObHbTDVbBbD"
 "bgcrDbBbDbdcacgckDbBbDbBbDbBbDbBbDbBbDbBbDbBbDbBbDbDbFbAbcfDbAbcfDbAbcfDbAbcfDbAbcfcaVEdjcthfWkNcVUdJb"},
{BINARY, " Upper Uppercase ",
 "RcBbGewcgKbacacacacacacacacacacacacacacacacacacacacacacacacacacacadacacacacacacacadacacacacacacacacacaca"
 "cacacacacacacacacacacacacbcacaebcacbccddcbccebcbcacacbcadacbcccacbeaiadadadacacacacacacacadacacacacacaca"
 "cacadadacccacacacacacacacacacacacacacacacacacacacacacacacacacacacacaibcbdacdcacacacaCmacaeajahacccacbcqc"
 "iMbadceacacacacacacacacacacacagadacbdCcBcacacacacacacacacacacacacacacacacakacacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacbcacacacacacadacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacaca"
 "cacacacacacacacacacacacacacacadNbKAfNbcagaDGbNdTTdSbdcJnacacacacacacacacacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacakac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacakhjflhjhj"
 "fmacacacajhBddndndnemdXkafaecdcdaeehacacacdddlbgaDbpuaDKbBbREdXbBcaccdacacacdcadajccacacacacacacacacacac"
 "acacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacacajacafaWVFcacacacacacacacaca"
 "cacacacacacacacacacacacacacauacacacacacacacacacacacacacaQfacacacacacacaeacacacacacacacacacacacacacacacac"
 "acacacacacacacacacacacacacacalacacbcacacacafacadacaeacacacacacacacacacacececacacacacacacacdcahagacaFbaUR"
 "ObBbWCcPbRfLbNgkcocgcbTBdCcGHfHbBAObHbBEVbBbDbBbDbBbDbacbdadbddchDbBbDbbcddhcgEbbcdcecaegEbBbDbBbDbBbDbB"
 "bDbBbDbBbHbAbKbAbKbAbKbAbKbAbKbaOPhJbXNdBbhBbhBb"},
{BINARY, " Cased ",
 "RcBbhBbAcalafagwcGbcCicdfPicLbibHbeBeaTbddbddcahacccactcKdcSfjVgcNbkQbIWeNbcagadSbcdBEbNddfTSdiiSbdcRcXh"
 "RcNldfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgVeaoarmGeafadjcaeehacacacdcffaddgefasHbebCKbDcPDdMjhdebnNbcag"
 "aLTFcVbtFbNfFeedcKcgbcaceBbeccGKbSbcnhHdJFLbgneCTbBbhBbOBcHdBeLbfLbVekcocgcbckcocgcbUsadccRbciWCcCcoCcOE"
 "fPcRWNbPcRCVbMdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodAbcAbcGbcAbcGbcAbcGbcAbcGbcAbchVEdjcthfWkNcLTdTc"
 "NMdBbhBbhBb"},
{BINARY, " CI Case_Ignorable ",
 "PbahamaMbacaAdafacafadbAvXhfbfakbcaMkgQiagaCcUbcacbcbcaVbamflkcaMbaluraGehcjcdKbacaHbCbUdkLckfadaBbxUbcV"
 "baibhhSbJcIcacafhfaeglboaqaLcafdjavbDbadbKcafbfbdceaHbbeambKcafecbfavbxfcaLcadacdjaibmbHbaOcanaDcaeaIcac"
 "cgccdibmbGbaLcadahagbvbFbbKcbfdjavbGbaBdaiccaTdadgmiDeadikacgCdbEbacacaIcncecbgkcLbkaHedcfcbdbCbbfcrdoad"
 "bhaqaXdaJBbcLPbcGbbHbbHbbRcbcgjadkeagaWbeEcaScbLbaXecfbkahcEjbdaLcacgcacadhhjdaQbajGbCcdBcacecagaRbinbJb"
 "ddbccJcacbeaccLchdbRcfLdccmcgfahaebDcOcoaLbEeOsaccmcococobnejbladadeCcecjcaoarmEcIbEDfbSecGfaqaBeHbAcaOt"
 "aNbdeegaWdfWdcXIBcaDEcfHlaDedcjcaFbdJdbpJbHdaAbcIecebjaeafaCbbgaIgbDbroaPbhCbkXbcBcadddbsawbTcfdbdbnajaM"
 "bamaEcaccdbgbcaEbapbgbcaFeekcCfadafaRELbaEgqWxpeanpLbadaChaiahamaMbacaAcaWbbUcawcKvaLjaGgeWSbfcRbciHAbcc"
 "bgdRbcfaWgbWxdEqbJdcXckCcdEfaHcoSbadblcCcddbdafalaDccNbechPcanbFcilddaAecdacbhadaOgaehwbKcbeaObgeeEihdcc"
 "aAbaNdfcafbcbXjdhbcbEbbOdhdacbLeacadfcaGecddceUkicbRkbcafaBgddbfaJbjRbfddjakfdcXbmcbXqgcfcaLdvdgcbcbDffe"
 "acbcgcaBdbeacaMobmbFcegacaGHjqhoLGAbeMcgkdETbaQcqRcbcbELEbdcgcbPOfbcdVDiVbdwRwckpdgHbdFgcMKdGcfBcjapaxec"
 "oRIcgcqdgcbcegNcKbaRgnJpaOcdEveJRbgOehASeeCQCJcaHbXdJfXj"},
{BINARY, " IDS ID_Start ",
 "RcBbhBbAcalafagwcGbcBtflpeiacaKfecbddcahacccactcKdcSfjVgcNbdahQbAdCbfdWbSbMbbcCecaqbiblcdaracFbGbQdmaBbI"
 "bkbfagvfakaeaAbAbikgxcfsRbLcFceataijqpfhdbdvcgcaedearaobccpblajffbdvcgcbcbcbIbdcaucricccvcgcbceeataqbAba"
 "mhdbdvcgcbceeaHbbccqasacfeccdebcacbebecelxaFchcccwcpeaDbcdadbHbafhcccwcjceeaIbbcbqbsicccQbdaragcjcBbfgre"
 "xcicadgLcXbcbngLcbcacecxcacjcbkadecawdJbaQchcLbEbeUeSbvarffdeaebicfmnasNbcagadSbcUncddgcacddQbcddIbcddgc"
 "acddocIccddScObprNddfeTBbdqcBbgCdekirosprpmccqDcMbafaUcQdiQbcagVclGbCcFbdemTbfBbHcwkEcLdaWdWbshHcFboblTb"
 "DbLbSbclLbdiiSbdcSbdcfcbeagXhRcNldfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgVeaoarmGeafadjcadfhacacacpddgefa"
 "sQbQPeMjhdebnNbcagadHciarwkgcgcgcgcgcgcgcgXwcCbiiedefNdfecRdcdgSbcVdsHbBcpJvPKlRcELObUcVbdEleplbvWbrGbdH"
 "dQbidGedPcgbcaceBbpcccdcwGbDcpBcPcfeacbmDblwCbEbiWbFbarecjlecQbAbcchvweaeBccaebdedacaBbcdkicnfdfdfkgcgcS"
 "bcnhSeGbLJtnwfAcFQoFpdJePbgnegacjcmcecacbcbcLeKbCptPcdFcRblVeecOfNbBbhBbmQdefdfdfdcMblcBbcscbcodnLbCfWcE"
 "cElEbeAcAcHboFbgNblFbdLbfhceTbNgtLbfLbfPbjDcnkcocgcbckcocgcbUcWmkvlhBbfcRbciWcfdacTbcbeadwlwkGbScscblvlB"
 "bXcHchbRcaqdcccEbTbEbeEbMbhcDbEbFclvlsorPeAdIcCcoCcoLbNoRbhbHdEblajvTbrXbuEbwnEcKcbdaoUbJbAbDbLbGbadajKb"
 "eanXbpdwacaMbrcAbubQcgcacdcocjiWbPbhdbdvcgcbceeatanePgEctdvcHbXbvbcaRhWbSbdNbXbvaMcSboaAdCbObgShTbVePcIb"
 "hdadhcbcxqacaXdhdObracaFbalPbiawamVbuatAdAlicMbsaCcFbRegcbcNbwaCbfcbcHbpaQnsqacmcJbFfaIdJObHeOesDiVNeAeq"
 "PUbsfSXgGAbSXoQxiGbsGdsFbtXbrdIbugsREbPcJfCdgaTcmRcbcaFbPPkjNDcTbiIMpdcgcbcCmqaGbcdapdjLqFAeKegmeiijPJkM"
 "dcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodAbcAbcGbcAbcGbcAbcGbcAbcGbcAbchVEdGbhfWkNcDgUblgraKnFbtTbFuDbN"
 "HbgcdcbcocEiMcTciaFCcdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdcdcacjcqgccecqFQhXDCdJbBFhhFjdB"
 "AkpIXmIJfNwTOcSNigPGh"},
{BINARY, " IDC ID_Continue ",
 "AcjiBbfacBbAcalacadagwcGbcBtflpeiacasUecbddcahecactcKdcSfcedVgcNbdahQbjUbcacbcbcajCbfdGbkgBdfFechdjcsdar"
 "KcdEepFcfadadVbtDbfkgxcfkBdcIfdjcschdbdvcgcaeddidbddjafbcedllacadccffbdvcgcbcbcbdacefbdceaidcaipmccicccv"
 "cgcbcedjccccdaqddjkgccchdbdvcgcbcedidbdcicfbcedjcarbcfeccdebcacbebecelfeeccddahapjrmcccwcpdicccdibccdadd"
 "djrdchcccwcjcedicccdibhbcddjccnmcccCccccegdiedjlfcccrexcicadgeaffcachhjdboJcgocjQbbcacecxcacwdecacgcjddJ"
 "baAbbhjmacacafjcLbftcrcLbkaKcBdhFddNbcagadSbcUncddgcacddQbcddIbcddgcacddocIccddScdckipprNddfeTBbdqcBbgCd"
 "ekivkvmtnmcccbnLdeafbdjKbcckhQdiSbgVclGbclfllPbdemTbfBbhkObDbfOccEbdkhjoajncpCcEdejsinTenHcjjeAcdiiSbdcr"
 "ccObgFwdfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgTcbuaFbaoarmEcmfaelsafadjcadfhacacacpddgefasQbQPeMjhinNbca"
 "gadHciaqxkgcgcgcgcgcgcgcgcHbOvcCbocedefNddgcRdcdgSbcVdsHbBcpJvPKlRcELObUcVbdEleDbvXbfjcSeObidGedPcgbcace"
 "BbFcfauDcnVcljhxeacAcdLbnEbeQcpkhGbcGckndjhweAdBbcdpdelfdfdfkgcgcSbcnhCfcbdjhLJtnwfAcFQoFpdJePbgneglcmce"
 "cacbcbcLeKbCptPcdFcRblfprpebBbcJbecOfujiBbfacBbmQdefdfdfdcMblcBbcscbcodnLbCfWcEcRfaLfEbeAcqaIbHboFbgSbgF"
 "bdLbfhceTbNgdjhLbfLbfPbjDcnkcocgcbckcocgcbUcWmkvlhBbfcRbciWcfdacTbcbeadwlwkGbScscblvlBbXcHchbRcdcbghcccE"
 "bdcfaJbEbeEbMbhcFbCbFclvlsorPeAdIcCcoCcoPbjjPnRbcbebEdHblajIbIbvTbuEbwkWcIbpkLciaoAbijhEccjfdjLbdakUcfdc"
 "mcaMbrcMbhdPcgcacdcocjiKcgjhdchdbdvcgcbcecjdbdcdahaggdgeeUfCdgjfdHbVccajjXgFcdiAbfLbQceamjPbIcijHcCbdofj"
 "hgShKcGeBdwhdadhcbcFbcbdinjXchdVbdhcbEbOcjajBdeatAdAlicUbciqjBbFbdvcnCdgcbcTbeacbcijjhfcbcMbcbcfijXmwkqc"
 "QbeeojPdaIdJObHeOesDiVNeAeqPUbrvDXgGAbSXoQxiGbcjhGdcjhFbdemGckdnjkugsREbPcJfCdfIciqRcbcbmbpPPkjNDcTbiIMp"
 "dcgcbcCmqaGbcdapdjLqFAeKegmeiijebCEiVbdwPweefjhdgHbdFgcMsMdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodAbcA"
 "bcGbcAbcGbcAbcGbcAbcGbcAbchdBcJvGcfBcjapaxecoBWbGbhfWigcqdgcbcegNcKbaReUbendjfaKnGbsJcPtRbXGbgcdcbcocEim"
 "gSbDdfjPBcdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdcdcacjcqgccecqVUfjXSbXDCdJbBFhhFjdBAkpIXmI"
 "JfNwTOcSNigPGhJDMDcXj"},
{BINARY, " XIDS XID_Start ",
 "RcBbhBbAcalafagwcGbcBtflpeiacaKfecbeccahacccactcKdcSfjVgcNbdahQbAdCbfdWbSbMbbcCecaqbiblcdaracFbGbQdmaBbI"
 "bkbfagvfakaeaAbAbikgxcfsRbLcFceataijqpfhdbdvcgcaedearaobccpblajffbdvcgcbcbcbIbdcaucricccvcgcbceeataqbAba"
 "mhdbdvcgcbceeaHbbccqasacfeccdebcacbebecelxaFchcccwcpeaDbcdadbHbafhcccwcjceeaIbbcbqbsicccQbdaragcjcBbfgre"
 "xcicadgLcXbcaogLcbcacecxcacjcaladecawdJbaQchcLbEbeUeSbvarffdeaebicfmnasNbcagadSbcUncddgcacddQbcddIbcddgc"
 "acddocIccddScObprNddfeTBbdqcBbgCdekirosprpmccqDcMbafaUcQdiQbcagVclGbCcFbdemTbfBbHcwkEcLdaWdWbshHcFboblTb"
 "DbLbSbclLbdiiSbdcSbdcfcbeagXhRcNldfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgVeaoarmGeafadjcadfhacacacpddgefa"
 "sQbQPeMjhdebnNbcagadHciarwkgcgcgcgcgcgcgcgXwcCbiiedefNdhccRdcdgSbcVdsHbBcpJvPKlRcELObUcVbdEleplbvWbrGbdH"
 "dQbidGedPcgbcaceBbpcccdcwGbDcpBcPcfeacbmDblwCbEbiWbFbarecjlecQbAbcchvweaeBccaebdedacaBbcdkicnfdfdfkgcgcS"
 "bcnhSeGbLJtnwfAcFQoFpdJePbgnegacjcmcecacbcbcLeKbSfhBjtPcdFcRbjAfacaeacacacacFfNbBbhBbmHcdGbefdfdfdcMblcB"
 "bcscbcodnLbCfWcEcElEbeAcAcHboFbgNblFbdLbfhceTbNgtLbfLbfPbjDcnkcocgcbckcocgcbUcWmkvlhBbfcRbciWcfdacTbcbea"
 "dwlwkGbScscblvlBbXcHchbRcaqdcccEbTbEbeEbMbhcDbEbFclvlsorPeAdIcCcoCcoLbNoRbhbHdEblajvTbrXbuEbwnEcKcbdaoUb"
 "JbAbDbLbGbadajKbeanXbpdwacaMbrcAbubQcgcacdcocjiWbPbhdbdvcgcbceeatanePgEctdvcHbXbvbcaRhWbSbdNbXbvaMcSboaA"
 "dCbObgShTbVePcIbhdadhcbcxqacaXdhdObracaFbalPbiawamVbuatAdAlicMbsaCcFbRegcbcNbwaCbfcbcHbpaQnsqacmcJbFfaId"
 "JObHeOesDiVNeAeqPUbsfSXgGAbSXoQxiGbsGdsFbtXbrdIbugsREbPcJfCdgaTcmRcbcaFbPPkjNDcTbiIMpdcgcbcCmqaGbcdapdjL"
 "qFAeKegmeiijPJkMdcWccbdadbddclcacgcQccddhcgcDbcdcecaegcDodAbcAbcGbcAbcGbcAbcGbcAbcGbcAbchVEdGbhfWkNcDgUb"
 "lgraKnFbtTbFuDbNHbgcdcbcocEiMcTciaFCcdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdcdcacjcqgccecqF"
 "QhXDCdJbBFhhFjdBAkpIXmIJfNwTOcSNigPGh"},
{BINARY, " XIDC XID_Continue ",
 "AcjiBbfacBbAcalacadagwcGbcBtflpeiacasUecbeccahecactcKdcSfcedVgcNbdahQbjUbcacbcbcajCbfdGbkgBdfFechdjcsdar"
 "KcdEepFcfadadVbtDbfkgxcfkBdcIfdjcschdbdvcgcaeddidbddjafbcedllacadccffbdvcgcbcbcbdacefbdceaidcaipmccicccv"
 "cgcbcedjccccdaqddjkgccchdbdvcgcbcedidbdcicfbcedjcarbcfeccdebcacbebecelfeeccddahapjrmcccwcpdicccdibccdadd"
 "djrdchcccwcjcedicccdibhbcddjccnmcccCccccegdiedjlfcccrexcicadgeaffcachhjdboJcgocjQbbcacecxcacwdecacgcjddJ"
 "baAbbhjmacacafjcLbftcrcLbkaKcBdhFddNbcagadSbcUncddgcacddQbcddIbcddgcacddocIccddScdckipprNddfeTBbdqcBbgCd"
 "ekivkvmtnmcccbnLdeafbdjKbcckhQdiSbgVclGbclfllPbdemTbfBbhkObDbfOccEbdkhjoajncpCcEdejsinTenHcjjeAcdiiSbdcr"
 "ccObgFwdfdNbdfdhcacacacGbdEccgcaeccgeddffmgccgTcbuaFbaoarmEcmfaelsafadjcadfhacacacpddgefasQbQPeMjhinNbca"
 "gadHciaqxkgcgcgcgcgcgcgcgcHbOvcCbocedefNddbdccRdcdgSbcVdsHbBcpJvPKlRcELObUcVbdEleDbvXbfjcSeObidGedPcgbca"
 "ceBbFcfauDcnVcljhxeacAcdLbnEbeQcpkhGbcGckndjhweAdBbcdpdelfdfdfkgcgcSbcnhCfcbdjhLJtnwfAcFQoFpdJePbgneglcm"
 "cecacbcbcLeKbSfhBjtPcdFcRbjhprpebBbcKbacaeacacacacFfujiBbfacBbmQdefdfdfdcMblcBbcscbcodnLbCfWcEcRfaLfEbeA"
 "cqaIbHboFbgSbgFbdLbfhceTbNgdjhLbfLbfPbjDcnkcocgcbckcocgcbUcWmkvlhBbfcRbciWcfdacTbcbeadwlwkGbScscblvlBbXc"
 "HchbRcdcbghcccEbdcfaJbEbeEbMbhcFbCbFclvlsorPeAdIcCcoCcoPbjjPnRbcbebEdHblajIbIbvTbuEbwkWcIbpkLciaoAbijhEc"
 "cjfdjLbdakUcfdcmcaMbrcMbhdPcgcacdcocjiKcgjhdchdbdvcgcbcecjdbdcdahaggdgeeUfCdgjfdHbVccajjXgFcdiAbfLbQceam"
 "jPbIcijHcCbdofjhgShKcGeBdwhdadhcbcFbcbdinjXchdVbdhcbEbOcjajBdeatAdAlicUbciqjBbFbdvcnCdgcbcTbeacbcijjhfcb"
 "cMbcbcfijXmwkqcQbeeojPdaIdJObHeOesDiVNeAeqPUbrvDXgGAbSXoQxiGbcjhGdcjhFbdemGckdnjkugsREbPcJfCdfIciqRcbcbm"
 "bpPPkjNDcTbiIMpdcgcbcCmqaGbcdapdjLqFAeKegmeiijebCEiVbdwPweefjhdgHbdFgcMsMdcWccbdadbddclcacgcQccddhcgcDbc"
 "dcecaegcDodAbcAbcGbcAbcGbcAbcGbcAbcGbcAbchdBcJvGcfBcjapaxecoBWbGbhfWigcqdgcbcegNcKbaReUbendjfaKnGbsJcPtR"
 "bXGbgcdcbcocEimgSbDdfjPBcdcCbcbcadacjcdcacahafacacacccbcadacacacacacbcaddcgcdcdcacjcqgccecqVUfjXSbXDCdJb"
 "BFhhFjdBAkpIXmIJfNwTOcSNigPGhJDMDcXj"},
{BINARY, " DI Default_Ignorable_Code_Point ",
 "FhaCEbaVFbaDAfbMTcbOdeENdeDbeCcpVMhaMWSdpAkaRgaIdiIULddAGjhGASJcPCh"},
{BINARY, " Emoji ",
 "LbahagjQeafaOAoanaBjaxaTdfqbIpbnaXgaCbkfcIiaQjblakaLcdcekadadbdafadacbdaeaebjcgacaglmbdacbcatadbtfcacbeb"
 "gadbfbmbgbdagbcacbvbgfcddafadadfcadacacahaeahalbqadafacafccambBcckapapaNpbItcubEcafaTDcanaCBbacaDXFiaLia"
 "RgbnbpadjEdBbcbAbavadiwbHhJbdPedbccdKddccWkcOcmfcxibdhnadddafbobdajbkagcncjcdacafahaeahNdBcVcghdcfjeacbe"
 "adjMjlfaUlWbcjcQhRemeiiVbcgjnfiii"},
{BINARY, " EPres Emoji_Presentation ",
 "KOpbOideadaSvbwbDclUbauaoajbsbgbjagawaibcafadaiafbFbaMbacafccaOccBbapaULbbEcafaPEJiaLiaXhadjEdBbcaBbavad"
 "eccwbHhIbnicVccvnSbfenqeaeWccacShdOcodcxtaDbboaPdMdBcVchaecdcfdmbiiMjlfaUlWbcjcQhRemeiiVbcgjnfiii"},
{BINARY, " EMod Emoji_Modifier ", "DFGje"},
{BINARY, " EBase Emoji_Modifier_Base ",
 "NWqaEjardQPMiaNccdadcWebdkwseafccciacaBbaKibfawafbHhceeMdarckamaAAbadajhhakjdcJcaOcbcbcasccmOjcTbi"},
{BINARY, " EComp Emoji_Component ", "LbahagjMDoaWiaEHCeaXIMeBbEveRMcdNEAJcXd"},
{BINARY, " ExtPict Extended_Pictographic ",
 "BhafaOAoanaBjaxaTdfqbIpbnaAeaXcaCbkfcIiaQjblakaLcdcfclcRelVedkcacahaeahalbqadafacafccameWbckapapaNpbItcu"
 "bEcafaTDcanaCBbacaXWFiPkocIbaNcfnbpadjtIcEbolavadicdkBsgFnjBlBcHfVelOdSbndJchlfRbhHbJdnWbcjcIsRkNSb"},
